"""Any command as a form. For an attack it is the first half of the Action screen: target, weapon and options."""

from functools import cache

from teban_engine.commands.declare import Command
from teban_engine.commands.form import Blank, Filled, Form
from teban_engine.commands.kinds import Number, Who
from teban_engine.commands.parser import read_verb
from teban_engine.commands.tokens import tokens
from teban_engine.session import Waits, always
from teban_engine.wording.typed import fold, whole_number
from teban_tui import keys
from teban_tui.desk import Desk
from teban_tui.keys import Key
from teban_tui.screens.fight_page import FightPage
from teban_tui.screens.page import MOVING
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.health import health
from teban_tui.widgets.lines import Line, cell, exactly, flow, paragraph, rule, spread
from teban_tui.widgets.text_field import TextField

_SHOWN_WITH_CHOICES = ("act", "reflex", "roll", "harm", "growth", "time")  # sections whose lines are cheap to try out


class FormScreen(FightPage):
    KEYS = (
        Key("confirm", "enter", hinted=True),
        Key("finish", "tab", hinted=True),
        Key("next-blank", "right", hinted=True),
        Key("previous-blank", "left shift+tab"),
        Key("pick", "space", hinted=True),
        Key("party", "*", hinted=True),
        Key("odds", "ctrl+o", hinted=True),
        Key("back", "escape", hinted=True),
        *MOVING,
    )

    def __init__(self, desk: Desk, command: Command, filled: Filled, start: str = "") -> None:
        super().__init__(desk)
        self._command = command
        self._filled = {name: list(values) for name, values in filled.items() if values}
        self._picked: list[str] = []  # with space, where several may be
        self._entry, self._cursor = TextField(), Cursor()
        self.fight_changed()
        names = [blank.name for blank in self._blanks]
        unfilled = [blank for blank in self._blanks if blank.name not in self._filled]
        first = next((blank.name for blank in (*filter(lambda b: b.is_asked, unfilled), *unfilled)), names[0])
        self._go_to(names.index(start or first))

    def fight_changed(self) -> None:
        self._form = Form(self._command, self.desk.session.scope())
        self._prospect = cache(self.desk.prospect)

    # The blanks

    @property
    def _blanks(self) -> list[Blank]:
        return self._form.blanks(self._filled)

    @property
    def _blank(self) -> Blank:
        return self._blanks[self._place]

    def _go_to(self, place: int) -> None:
        self._place = place % len(self._blanks)
        values, listed = self._filled.get(self._blank.name, []), self._form.choices(self._blank, self._filled)
        self._picked = values if len(values) > 1 else []
        self._entry.set("" if self._picked or not values or values[0] in listed else values[0])
        self._cursor.index = listed.index(values[0]) if values and values[0] in listed else 0

    def _choices(self) -> list[str]:
        """Narrowed by what has been typed, which is itself a choice where any value will do."""
        blank, typed = self._blank, self._entry.text.strip()
        listed = self._form.choices(blank, self._filled)
        if not typed:
            return listed
        wanted = fold(typed)

        def nearness(choice: str) -> int:
            names = [
                fold(choice).removeprefix("#"),
                fold(self._label(blank, choice)),
                *map(fold, self.words.spellings([choice])),
            ]
            return min(
                0 if name == wanted else 1 if name.startswith(wanted) else 2 if wanted in name else 3 for name in names
            )

        near = sorted((choice for choice in listed if choice and nearness(choice) < 3), key=nearness)
        if blank.kind.closed or (near and not nearness(near[0])):
            return near
        return [typed, *near] if typed[0].isdigit() else [*near, typed]

    def _with(self, choice: str | None = None) -> dict[str, list[str]]:
        """The form as it would be with `choice`, or else the choice under the cursor."""
        choices = [choice] if choice is not None else self._choices()[self._cursor.index :][:1]
        values = self._picked if self._picked and self._blank.kind.joiner == "," else [*self._picked, *choices]
        return {**self._filled, self._blank.name: [value for value in dict.fromkeys(values) if value]}

    def _label(self, blank: Blank, choice: str) -> str:
        if not choice:
            return self.words.name("no") if blank.style == "flag" else "-"
        scope = self._form.scope(self._filled, blank)
        return blank.kind.label(choice, scope) if choice in blank.kind.choices(scope) else self.words.name(choice)

    # Drawing

    def heading(self) -> Line:
        verb = self._command.verb
        return [(self.words.name(verb), "heading"), ("  " + self.words.text(f"help.{verb}"), "dim")]

    def corner(self) -> Line:
        return []

    def body(self, width: int, height: int) -> list[Line]:
        filled = self._with()
        chips = flow((self._chip(place, blank, filled) for place, blank in enumerate(self._blanks)), width - 1, gap=1)
        top = [*chips, rule(width, self.words.name(self._blank.name), "heading")]
        choices = self._choices()
        if not self._blank.kind.closed or self._entry.text:
            hint = "" if self._entry.text else self._typing_hint(bool(choices))
            top.append([(" › ", "key"), *self._entry.draw(width - 4), (f" {hint}", "dim")])
        below = [rule(width), *exactly(self._preview(filled, width), 2)]
        room = height - len(top) - len(below)
        listed = choices != [self._entry.text.strip()] or self._blank.kind.closed
        rows = [self._row(choices[n], n, width) for n in self._cursor.window(len(choices), room)] if listed else []
        return [*top, *exactly(rows, room), *below]

    def _typing_hint(self, has_choices: bool) -> str:
        key = f"ui.hint-{self._blank.name}"
        return self.words.text(key if self.words.has(key) else "ui.hint-filter" if has_choices else "ui.hint-type")

    def _chip(self, place: int, blank: Blank, filled: Filled) -> Line:
        values, name = filled.get(blank.name, ()), self.words.name(blank.name)
        text = blank.kind.joiner.join(self._label(blank, value) for value in values)
        here = " picked" * (place == self._place)
        if blank.style == "flag":
            return [(f" {'✓' * bool(values)}{name} ", ("good" if values else "dim") + here)]
        return [(f" {name}{':' * bool(values)}", "dim" + here), (f"{text[:40]} ", "strong" + here)]

    def _row(self, choice: str, place: int, width: int) -> Line:
        blank, picked = self._blank, place == self._cursor.index
        line: Line = [(" ▶" if picked else "  ", "key"), ("✓" if choice in self._picked else " ", "good")]
        style = " picked" * picked
        if choice.startswith("#") and (character := self.desk.character_at(choice)):
            name = cell(f" {character.name}", 14, ("dim" if character.is_down else character.side) + style)
            line += [cell(character.handle, 2, "key", right=True), name, (" ", ""), *health(character, self.words)]
        else:
            line.append(cell(f" {self._label(blank, choice)}", 30, style))
        filled = {**self._filled, blank.name: [choice]} if blank.kind.joiner == "," else self._with(choice)
        if self._command.section not in _SHOWN_WITH_CHOICES or not self._is_whole(filled):
            return line
        text = self._form.line(filled)
        refusal, roll = self._prospect(text)
        if refusal:
            return [*line, (" × " + self.words.say(refusal.message), "dim")]
        odds = self.teban.forecast.of_line(text) if self._has_odds else []
        wanted = self.desk.wanted(roll) if roll and not (odds and choice.startswith("#")) else ""
        return spread([*line, (f" {wanted}", "dim")], odds, width - 1)

    def _preview(self, filled: Filled, width: int) -> list[Line]:
        if not self._is_whole(filled) or self._command.section not in _SHOWN_WITH_CHOICES:
            return []
        refusal, roll = self._prospect(self._form.line(filled))
        if refusal:
            return paragraph("× " + self.words.say(refusal.message), width, "warn")
        if roll is None:
            return []
        title = f" {self.words.name(roll.name)}  "
        return [[(title, "accent"), (self.desk.wanted(roll), "strong")], [(f" {self.desk.origin(roll)}", "dim")]]

    def _is_whole(self, filled: Filled) -> bool:
        return all(filled.get(blank.name) for blank in self._blanks if blank.required)

    @property
    def _has_odds(self) -> bool:
        return self._command.verb in ("attack", "damage")

    # Keys

    @property
    def takes_letters(self) -> bool:
        return True

    def field(self) -> TextField:
        return self._entry

    def offered(self, key: Key) -> bool:
        kind = self._blank.kind
        relevant = {
            "pick": bool(kind.joiner) or self._blank.style == "flag",
            "party": kind.joiner == "," and self._command.verb != "attack",
            "odds": self._has_odds or self._command.verb == "check",
            "finish": self._command.can_be_secret or self._command.section == "growth",
            "next-blank": len(self._blanks) > 1,
        }
        return relevant.get(key.action, True)

    def typed(self, key: str, character: str | None) -> bool:
        pressed, blank = keys.pressed(key, character), self._blank
        if pressed == "+" and blank.kind.joiner == "+":
            self.do_pick()
            return True
        if any(pressed in k.bound(self.teban.settings) for k in self.all_keys() if k.action in ("pick", "party")):
            return False
        if not self._entry.edit(key, character, moves=False):
            return False
        self._cursor.index = 0
        handles = [choice for choice in self._choices() if choice.startswith("#" + fold(self._entry.text))]
        if isinstance(blank.kind, Who) and not self._picked and handles == ["#" + fold(self._entry.text)]:
            self.do_confirm()
        return True

    def move(self, by: int) -> None:
        kind = self._blank.kind
        if isinstance(kind, Number) and not self._form.choices(self._blank, self._filled):
            number = (whole_number(self._entry.text) or 0) - by
            self._entry.set(str(min(max(number, kind.least), kind.most)))
        else:
            self._cursor.move(by, len(self._choices()))

    def do_pick(self) -> None:
        if self._blank.style == "flag":
            return self.move(1)
        for choice in self._choices()[self._cursor.index :][:1]:
            self._picked = [kept for kept in self._picked if kept != choice] + [choice] * (choice not in self._picked)
            self._entry.set("")
            self._cursor.index = self._choices().index(choice) if choice in self._choices() else 0
        return None

    def do_party(self) -> None:
        cast = map(self.view.character, self.view.ids)
        self._picked = [f"#{c.handle}" for c in cast if c.side == "pc" and "dead" not in c.conditions]

    def do_next_blank(self) -> None:
        self._filled = self._with()
        self._go_to(self._place + 1)

    def do_previous_blank(self) -> None:
        self._filled = self._with()
        self._go_to(self._place - 1)

    def do_odds(self) -> None:
        self.run(f"odds {self._form.line(self._with())}")

    def do_confirm(self) -> None:
        self._confirm(always)

    def do_finish(self) -> None:
        self._confirm(self.desk.waits_for_people())

    def insisted(self) -> None:
        self.teban.close(self)

    def _confirm(self, waits: Waits) -> None:
        if self._entry.text and not self._choices():
            raise self.words.unknown(self._entry.text, (), self._blank.name)
        filled = self._filled = self._with()
        for place, blank in enumerate(self._blanks):
            if not filled.get(blank.name) and (blank.required or (blank.is_asked and place > self._place)):
                return self._go_to(place)
        self._go_to(self._place)  # so that after a refusal the whole list is there again
        if self._command.verb == "attack" and (attacker := self.desk.character_at(filled["who"][0])):
            self.desk.attacks |= {attacker.id: filled, attacker.side: filled}
        if self.run(self._form.line(filled), waits):
            self.teban.close(self)
            if self._command.verb in ("attack", "damage") or waits is not always:
                self.teban.show_result()
        return None


def form_for_line(desk: Desk, line: str) -> FormScreen:
    """The form of a line's command, filled in with its places and flags, and open at the last place."""
    scope = desk.session.scope()
    command, rest = read_verb(line, scope)
    places = [param.name for param in command.params if param.style == "place"]
    words = [token.text for token in tokens(rest)]
    filled = {name: [word] for name, word in zip(places, words, strict=False)}
    filled |= {flag: ["yes"] for flag in words[len(places) :]}
    return FormScreen(desk, command, filled, places[-1] if len(words) > 1 else "")
