"""Any command as a form. For an attack it is the first half of the Action screen: target, weapon and options."""

from functools import cache

from teban_engine.commands.declare import Command
from teban_engine.commands.form import Blank, Filled, Form
from teban_engine.commands.kinds import Who
from teban_engine.commands.parser import read_verb
from teban_engine.commands.tokens import tokens
from teban_engine.session import Waits, always
from teban_engine.wording.typed import fold
from teban_tui import keys
from teban_tui.desk import Desk
from teban_tui.filling import Filling
from teban_tui.keys import Key
from teban_tui.screens.fight_page import FightPage
from teban_tui.screens.page import MOVING
from teban_tui.widgets.health import health
from teban_tui.widgets.lines import Line, capital, cell, exactly, flow, paragraph, rule, spread
from teban_tui.widgets.text_field import TextField

_HARMFUL = ("attack", "damage")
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

    def __init__(self, desk: Desk, command: Command, filled: Filled, start: str = "", prefix: str = "") -> None:
        """`prefix` is `force ` or `request `, for what the rules would not allow."""
        super().__init__(desk)
        needs_leave = command.access == "gm" and not desk.view.seat.is_gm
        self._command, self._prefix = command, "request " if needs_leave else prefix
        self._filling = Filling(Form(command, desk.session.scope()), filled, start)
        self._prospect = cache(desk.prospect)

    def fight_changed(self) -> None:
        self._filling.form = Form(self._command, self.desk.session.scope())
        self._prospect.cache_clear()

    def heading(self) -> Line:
        verb = self._command.verb
        return [(self.words.name(verb, "verb"), "heading"), ("  " + self.words.text(f"help.{verb}"), "dim")]

    def corner(self) -> Line:
        return super().corner() if self.view.requests or self.desk.trouble else []

    def body(self, width: int, height: int) -> list[Line]:
        filling = self._filling
        filled, choices, blank = filling.with_choice(), filling.choices(), filling.blank
        chips = flow((self._chip(each, filled) for each in filling.blanks), width - 1, gap=1)
        top = [*chips, rule(width, capital(self.words.name(blank.meaning or blank.name)), "heading")]
        if not blank.kind.closed or filling.entry.text:
            hint = "" if filling.entry.text else self._typing_hint(bool(choices))
            top.append([(" › ", "key"), *filling.entry.draw(width - 4), (f" {hint}", "dim")])
        below = [rule(width), *exactly(self._preview(filled, width), 3)]
        room = height - len(top) - len(below)
        listed = choices != [filling.entry.text.strip()] or blank.kind.closed
        rows = [self._row(choices[n], n, width) for n in filling.cursor.window(len(choices), room)] if listed else []
        return [*top, *exactly(rows, room), *below]

    def _line(self, filled: Filled) -> str:
        line = self._filling.form.line(filled)
        return self._prefix + (self.desk.readable(line) if self._prefix == "request " else line)

    def _typing_hint(self, has_choices: bool) -> str:
        key = f"ui.hint-{self._filling.blank.name}" * (has_choices or self._filling.blank.name != "name")
        return self.words.text(key if self.words.has(key) else "ui.hint-filter" if has_choices else "ui.hint-type")

    def _chip(self, blank: Blank, filled: Filled) -> Line:
        values, name = filled.get(blank.name, ()), self.words.name(blank.meaning or blank.name)
        name, here = capital(name), " picked" * (blank is self._filling.blank)
        if blank.style == "flag":
            return [(f" {'✓' * bool(values)}{name} ", "good" + here if values else here or "dim")]
        text = blank.kind.joiner.join(self._filling.label(blank, value) for value in values)
        return [(f" {name}{': ' * bool(values)}", here or "dim"), (f"{text[:40]} ", "strong" + here)]

    def _row(self, choice: str, place: int, width: int) -> Line:
        filling = self._filling
        blank, picked = filling.blank, place == filling.cursor.index
        line: Line = [(" ▶" if picked else "  ", "key"), ("✓" if choice in filling.picked else " ", "good")]
        character = self.desk.character_at(choice) if choice.startswith("#") else None
        if character:
            name = cell(f" {character.name}", 14, ("dim" if character.is_down else character.side) + " picked" * picked)
            line += [(f"{character.handle:>2} ", "key"), name, (" ", ""), *health(character, self.words)]
        else:
            label = filling.label(blank, choice)
            line.append(cell(f" {label}", 28 if self._command.is_rule else width - 5, " picked" * picked))
        filled = {**filling.filled, blank.name: [choice]} if blank.kind.joiner == "," else filling.with_choice(choice)
        if not (self._command.is_rule and filling.is_whole(filled)):
            return line
        text = self._line(filled)
        refusal, roll, _ = self._prospect(text)
        if refusal:
            return [*line, (" × " + self.words.say(refusal.message), "dim")]
        odds = self.teban.forecast.of_line(text) if self._command.verb in _HARMFUL else []
        wanted = self.desk.wanted(roll) if roll and not (character and self._command.verb in _HARMFUL) else ""
        return spread([*line, (f" {wanted}", "dim")], odds, width - 1)

    def _preview(self, filled: Filled, width: int) -> list[Line]:
        if not (self._command.is_rule and self._filling.is_whole(filled)):
            return []
        refusal, roll, story = self._prospect(self._line(filled))
        if refusal:
            return paragraph("× " + self.words.say(refusal.message), width, "warn")
        if roll is None:
            return paragraph(story, width)
        wanted = [(f" {self.words.name(roll.name)}  ", "accent"), (self.desk.wanted(roll), "strong")]
        return [[(f" {story}", "")], wanted, [(f" {self.desk.origin(roll)}", "dim")]]

    # Keys

    @property
    def takes_letters(self) -> bool:
        return True

    def field(self) -> TextField:
        return self._filling.entry

    def offered(self, key: Key) -> bool:
        blank, command = self._filling.blank, self._command
        relevant = {
            "pick": bool(blank.kind.joiner) or blank.style == "flag",
            "party": blank.kind.joiner == "," and command.verb != "attack",
            "odds": command.verb in (*_HARMFUL, "check"),
            "finish": command.is_rule,
            "next-blank": len(self._filling.blanks) > 1,
        }
        return relevant.get(key.action, True)

    def typed(self, key: str, character: str | None) -> bool:
        filling, pressed = self._filling, keys.pressed(key, character)
        if pressed == "+" == filling.blank.kind.joiner:
            filling.tick()
            return True
        ticks = any(pressed in binding.bound(self.teban.settings) for binding in _TICKING if self.offered(binding))
        before = filling.entry.text
        if ticks or not filling.entry.edit(key, character, moves=False):
            return False
        if not filling.choices() and (tried := filling.entry.text.strip()):
            filling.entry.set(before)
            raise self.words.unknown(tried, (), filling.blank.name)
        filling.cursor.index, handle = 0, "#" + fold(filling.entry.text)
        handles = [choice for choice in filling.choices() if choice.startswith(handle)]
        if isinstance(filling.blank.kind, Who) and not filling.picked and handles == [handle]:
            self.do_confirm()
        return True

    def move(self, by: int) -> None:
        self._filling.move(by)

    def do_pick(self) -> None:
        if self._filling.blank.style == "flag":
            self._filling.move(1)
        else:
            self._filling.tick()

    def do_party(self) -> None:
        cast = map(self.view.character, self.view.ids)
        self._filling.picked = [f"#{c.handle}" for c in cast if c.side == "pc" and "dead" not in c.conditions]

    def do_next_blank(self) -> None:
        self._filling.step(1)

    def do_previous_blank(self) -> None:
        self._filling.step(-1)

    def do_odds(self) -> None:
        self.run(f"odds {self.desk.readable(self._line(self._filling.with_choice()))}")

    def do_confirm(self) -> None:
        self._confirm(always)

    def do_finish(self) -> None:
        self._confirm(self.desk.waits_for_people())

    def insisted(self) -> None:
        self.teban.close(self)

    def _confirm(self, waits: Waits) -> None:
        filling = self._filling
        if not filling.settle():
            return
        filled = filling.filled
        if self._command.verb == "attack" and (attacker := self.desk.character_at(filled["who"][0])):
            self.desk.attacks |= {attacker.id: filled, attacker.side: filled}
        if self.run(self._line(filled), waits):
            self.teban.close(self)
            if self._command.verb in _HARMFUL or waits is not always:
                self.teban.show_result()


def form_for_line(desk: Desk, line: str) -> FormScreen:
    """The form of a line's command, filled in with its places and flags, and open at the last place."""
    command, rest = read_verb(line, desk.session.scope())
    places = [param.name for param in command.params if param.style == "place"]
    words = [token.text for token in tokens(rest)]
    filled = {name: [word] for name, word in zip(places, words, strict=False)}
    filled |= {flag: ["yes"] for flag in words[len(places) :]}
    return FormScreen(desk, command, filled, places[-1] if len(words) > 1 else "")
