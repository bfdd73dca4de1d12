"""Any command as a form. For an attack it is the first half of the Action screen: target, weapon and options."""

from teban_engine.fight.play import Waits
from teban_engine.language.declare import AnyCommand
from teban_engine.language.form import Blank, Filled
from teban_engine.language.kinds import Somebody
from teban_engine.session.session import always
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold
from teban_tui import keys
from teban_tui.form_state import FormState
from teban_tui.keys import Key
from teban_tui.screens.fight_page import FightPage
from teban_tui.screens.page import MOVING
from teban_tui.seat_state import Leave, Prospect, SeatState
from teban_tui.widgets.health import health
from teban_tui.widgets.lines import Line, capital, cell, exactly, flow, paragraph, rule, spread
from teban_tui.widgets.text_field import TextField

_TICKING = (Key("pick", "space", hinted=True), Key("party", "*", hinted=True))


class FormScreen(FightPage):
    KEYS = (
        Key("confirm", "enter", hinted=True),
        Key("finish", "tab", hinted=True),
        Key("next-blank", "right", hinted=True),
        Key("previous-blank", "left shift+tab"),
        Key("back", "escape", hinted=True),
        *_TICKING,
        Key("odds", "ctrl+o", hinted=True),
        *MOVING,
    )

    def __init__(self, seated: SeatState, command: AnyCommand, filled: Filled, start: str, leave: Leave | None) -> None:
        super().__init__(seated)
        needs_leave = command.access == "gm" and not seated.view.seat.is_gm
        self._command = command
        self._leave: Leave | None = "request" if needs_leave else leave
        self._harms = command.role in ("attack", "damage")
        self._form_state = FormState(seated.form(command), filled, start)
        self._prospects: dict[str, Prospect] = {}

    def fight_changed(self) -> None:
        self._form_state.form = self.seated.form(self._command)
        self._prospects.clear()

    def heading(self) -> Line:
        verb = self._command.verb
        return [(self.words.name(verb, "verb"), "heading"), ("  " + self.words.text(f"help.{verb}"), "dim")]

    def corner(self) -> Line:
        return super().corner() if self.view.requests or self.seated.trouble else []

    def body(self, width: int, height: int) -> list[Line]:
        form_state = self._form_state
        filled, choices, blank = form_state.with_choice(), form_state.choices(), form_state.blank
        chips = flow((self._chip(each, filled) for each in form_state.blanks), width - 1, gap=1)
        top = [*chips, rule(width, capital(self.words.name(blank.meaning or blank.name)), "heading")]
        if not blank.kind.closed or form_state.entry.text:
            hint = "" if form_state.entry.text else self._typing_hint(bool(choices))
            top.append([(" › ", "key"), *form_state.entry.draw(width - 4), (f" {hint}", "dim")])
        below = [rule(width), *exactly(self._preview(filled, width), 3)]
        room = height - len(top) - len(below)
        listed = choices != [form_state.entry.text.strip()] or blank.kind.closed
        rows = [self._row(choices[n], n, width) for n in form_state.cursor.window(len(choices), room)] if listed else []
        return [*top, *exactly(rows, room), *below]

    def _prospect(self, filled: Filled) -> Prospect:
        if repr(filled) not in self._prospects:
            self._prospects[repr(filled)] = self.seated.prospect_of(self._form_state.form, filled, self._leave)
        return self._prospects[repr(filled)]

    def _typing_hint(self, has_choices: bool) -> str:
        name = self._form_state.blank.name
        if self.words.has(f"ui.hint-{name}") and (has_choices or name != "name"):
            return self.words.text(f"ui.hint-{name}")
        return self.words.text("ui.hint-filter" if has_choices else "ui.hint-type")

    def _chip(self, blank: Blank, filled: Filled) -> Line:
        values, name = filled.get(blank.name, ()), self.words.name(blank.meaning or blank.name)
        name, here = capital(name), " picked" * (blank is self._form_state.blank)
        if blank.style == "flag":
            return [(f" {'✓' * bool(values)}{name} ", "good" + here if values else here or "dim")]
        text = blank.kind.joiner.join(self._form_state.label(blank, value) for value in values)
        return [(f" {name}{': ' * bool(values)}", here or "dim"), (f"{text[:40]} ", "strong" + here)]

    def _row(self, choice: str, place: int, width: int) -> Line:
        form_state = self._form_state
        blank, picked = form_state.blank, place == form_state.cursor.index
        line: Line = [(" ▶" if picked else "  ", "key"), ("✓" if choice in form_state.picked else " ", "good")]
        character = self.seated.character_at(choice) if choice.startswith("#") else None
        if character:
            name = cell(f" {character.name}", 14, ("dim" if character.is_down else character.side) + " picked" * picked)
            line += [(f"{character.handle:>2} ", "key"), name, (" ", ""), *health(character, self.words)]
        else:
            label = form_state.label(blank, choice)
            line.append(cell(f" {label}", 28 if self._command.is_play else width - 5, " picked" * picked))
        filled = (
            {**form_state.filled, blank.name: [choice]} if blank.kind.joiner == "," else form_state.with_choice(choice)
        )
        if not (self._command.is_play and form_state.is_whole(filled)):
            return line
        refusal, roll, _, intent = self._prospect(filled)
        if refusal:
            return [*line, (" × " + self.words.say(refusal.message), "dim")]
        odds = self.teban.odds.of_intent(self.seated, intent) if self._harms and intent else []
        wanted = self.seated.wanted(roll) if roll and not (character and self._harms) else ""
        return spread([*line, (f" {wanted}", "dim")], odds, width - 1)

    def _preview(self, filled: Filled, width: int) -> list[Line]:
        if not (self._command.is_play and self._form_state.is_whole(filled)):
            return []
        refusal, roll, story, _ = self._prospect(filled)
        if refusal:
            return paragraph("× " + self.words.say(refusal.message), width, "warn")
        if roll is None:
            return paragraph(story, width)
        wanted = [(f" {self.words.name(roll.name)}  ", "accent"), (self.seated.wanted(roll), "strong")]
        return [[(f" {story}", "")], wanted, [(f" {self.seated.origin(roll)}", "dim")]]

    # Keys

    @property
    def takes_letters(self) -> bool:
        return True

    def field(self) -> TextField:
        return self._form_state.entry

    def offered(self, key: Key) -> bool:
        blank, command = self._form_state.blank, self._command
        relevant = {
            "pick": bool(blank.kind.joiner) or blank.style == "flag",
            "party": blank.kind.joiner == "," and command.role != "attack",
            "odds": command.role is not None,
            "finish": command.is_play,
            "next-blank": len(self._form_state.blanks) > 1,
        }
        return relevant.get(key.action, True)

    def typed(self, key: str, character: str | None) -> bool:
        form_state, pressed = self._form_state, keys.pressed(key, character)
        if pressed == "+" == form_state.blank.kind.joiner:
            form_state.tick()
            return True
        ticks = any(pressed in binding.bound(self.teban.settings) for binding in _TICKING if self.offered(binding))
        before = form_state.entry.text
        if ticks or not form_state.entry.edit(key, character, moves=False):
            return False
        if not form_state.choices() and (tried := form_state.entry.text.strip()):
            form_state.entry.set(before)
            raise self.words.unknown(tried, (), form_state.blank.name)
        form_state.cursor.index, handle = 0, "#" + fold(form_state.entry.text)
        handles = [choice for choice in form_state.choices() if choice.startswith(handle)]
        if isinstance(form_state.blank.kind, Somebody) and not form_state.picked and handles == [handle]:
            self.do_confirm()
        return True

    def move(self, by: int) -> None:
        self._form_state.move(by)

    def do_pick(self) -> None:
        if self._form_state.blank.style == "flag":
            self._form_state.move(1)
        else:
            self._form_state.tick()

    def do_party(self) -> None:
        cast = map(self.view.character, self.view.ids)
        self._form_state.picked = [f"#{c.handle}" for c in cast if c.side == "pc" and not c.is_dead]

    def do_next_blank(self) -> None:
        self._form_state.step(1)

    def do_previous_blank(self) -> None:
        self._form_state.step(-1)

    def do_odds(self) -> None:
        form_state = self._form_state
        self.teban.routes.odds(
            self.seated, form_state.form.intent(form_state.with_choice(), forced=self._leave == "force")
        )

    def do_confirm(self) -> None:
        self._confirm(always, self._leave)

    def do_finish(self) -> None:
        self._confirm(self.seated.waits_for_people(), self._leave)

    def insisted(self) -> None:
        self.teban.close(self)

    def _confirm(self, waits: Waits, leave: Leave | None) -> None:
        form_state = self._form_state
        if not form_state.settle():
            return
        filled = form_state.filled
        if self._command.role == "attack" and (attacker := self.seated.character_at(filled["who"][0])):
            self.seated.attacks |= {attacker.id: filled, attacker.side: filled}
        try:
            intent = form_state.form.intent(filled, forced=leave == "force")
        except Refusal as refusal:
            self.refused(refusal, lambda leave: self._confirm(waits, leave))
            return
        if self.run(self.seated.with_leave(intent, leave), waits):
            self.teban.close(self)
            if self._harms or waits is not always:
                self.teban.show_result()
