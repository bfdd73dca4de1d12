"""Everything that can be done, with its cost or chance and, where it cannot be done, why. Also the command palette."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, get_args

from teban_engine.commands import turns
from teban_engine.language.declare import AnyCommand, Section
from teban_engine.language.form import Filled
from teban_engine.language.kinds import OneOf
from teban_engine.wording.typed import narrowed
from teban_tui.keys import Key
from teban_tui.screens.fight_page import FightPage
from teban_tui.screens.page import MOVING
from teban_tui.seat_state import Prospect, SeatState
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.lines import Line, capital, cell, exactly, paragraph, rule, spread
from teban_tui.widgets.text_field import TextField

_SECTIONS = ("keys", *get_args(Section))
_USABLE_FIRST = ("act", "reflex")


class Entry(NamedTuple):
    id: str
    name: str
    help: str
    section: str
    command: AnyCommand | None = None  # Without this, it is a key of the screen below.
    preset: tuple[tuple[str, str], ...] = ()  # It fills in these blanks.


class MenuScreen(FightPage):
    KEYS = (Key("confirm", "enter", hinted=True), Key("back", "escape", hinted=True), *MOVING)

    def __init__(self, seated: SeatState, below: FightPage, *, with_keys: bool = False) -> None:
        super().__init__(seated)
        self._below, self._with_keys = below, with_keys
        self._entry, self._cursor = TextField(), Cursor()
        self.fight_changed()

    def fight_changed(self) -> None:
        self._tried = cache(self._try_out)
        self._entries = cache(self._matching)

    # What is listed

    def _matching(self, typed: str) -> list[Entry]:
        words, is_gm = self.words, self.view.seat.is_gm
        commands = [
            command
            for command in self.seated.session.commands.values()
            if command.section != "line"
            if is_gm or command.access != "gm" or command.section in ("roll", "reflex")
        ]
        entries = [
            Entry(c.verb, words.name(c.verb, "verb"), words.text(f"help.{c.verb}"), c.section, c) for c in commands
        ]
        if self._with_keys:
            keys = [key for key in self._below.all_keys() if key not in MOVING and key.action != "palette"]
            entries += (Entry(key.action, self._below.key_label(key), key.explained(words), "keys") for key in keys)
        entries.sort(key=lambda entry: _SECTIONS.index(entry.section))
        if typed:
            entries += [variant for entry in entries for variant in self._variants(entry)]
            # The space keeps a match in the help below a match in a name.
            return narrowed(entries, typed, lambda entry: (entry.name, *words.spellings([entry.id]), " " + entry.help))
        return sorted(
            entries, key=lambda e: (_SECTIONS.index(e.section), e.section in _USABLE_FIRST and self._is_barred(e))
        )

    def _variants(self, entry: Entry) -> Iterator[Entry]:
        """People look for a rule by its own name, such as “volley”, which is only an option of a command."""
        for param in entry.command.params if entry.command and entry.command.is_play else ():
            options = {param.name: "yes"} if param.style == "flag" else {}
            if type(param.kind) is OneOf and param.style in ("key", "bare"):
                options = {choice: choice for choice in param.kind.choices(self.seated.session.scope())}
            for id, value in options.items() if self.view.seat.is_gm or not param.gm_only else ():
                name = f"{entry.name}: {self.words.name(id, param.kind.sense)}"
                yield entry._replace(id=id, name=name, preset=((param.name, value),))

    def _begun(self, entry: Entry) -> dict[str, list[str]]:
        first, who = next(iter(entry.command.params if entry.command else ()), None), self.seated.subject
        subject = {first.name: [self.seated.handle(who)]} if first and who and first.name in ("who", "target") else {}
        return subject | {name: [value] for name, value in entry.preset}

    def _try_out(self, entry: Entry) -> tuple[Filled, Prospect]:
        command, begun = entry.command, self._begun(entry)
        if not (command and command.is_play) or any(param.style == "pairs" for param in command.params):
            return begun, Prospect()
        filled, prospect = self.seated.first_legal(command, begun)
        reason = prospect.refusal.message.key if prospect.refusal else ""
        if (
            reason.startswith("refuse.unknown") or reason == "refuse.needs-gm"
        ):  # There is nothing to guess, or one can ask.
            return begun, Prospect()
        is_one_of_many = command.role == "check" or entry.section in ("growth", "time")
        return filled, prospect._replace(roll=None) if is_one_of_many else prospect

    def _is_barred(self, entry: Entry) -> bool:
        return self._tried(entry)[1].refusal is not None

    # Drawing

    def heading(self) -> Line:
        who = self.seated.subject
        name = [] if who is None else [("  ", ""), (self.view.name(who), "strong")]
        return [(self.words.text("ui.palette" if self._with_keys else "ui.actions"), "heading"), *name]

    def body(self, width: int, height: int) -> list[Line]:
        typed = self._entry.text.strip()
        entries, room = self._entries(typed), height - 5
        hint = "" if typed and entries else self.words.text("ui.no-match" if typed else "ui.hint-filter")
        lines: list[Line] = []
        window, picked = self._cursor.window(len(entries), room - 1), 0
        for place in window:
            if not typed and (place == window.start or entries[place].section != entries[place - 1].section):
                lines.append(rule(width, self.words.name(f"section-{entries[place].section}")))
            picked = len(lines) if place == self._cursor.index else picked
            lines.append(self._row(entries[place], place == self._cursor.index, width))
        about = self._about(entries[self._cursor.index], width) if entries else []
        prompt = [(" › ", "key"), *self._entry.draw(width - 4), (f" {hint}", "dim")]
        return [prompt, *exactly(lines[max(picked + 1 - room, 0) :], room), rule(width), *about]

    def _row(self, entry: Entry, picked: bool, width: int) -> Line:
        refusal, roll, *_ = self._tried(entry)[1]
        name = cell(
            f" {capital(entry.name)}", 26 if entry.preset else 20, ("dim" if refusal else "") + " picked" * picked
        )
        about = "× " + self.words.say(refusal.message) if refusal else entry.help
        right = self.seated.wanted(roll) if roll else "" if entry.command else self._below.key_for(entry.id)
        return spread(
            [(" ▶" if picked else "  ", "key"), name, (f" {about}", "dim")], [(f" {right}", "accent")], width - 1
        )

    def _about(self, entry: Entry, width: int) -> list[Line]:
        refusal = self._tried(entry)[1].refusal
        why_not = paragraph("× " + self.words.say(refusal.message), width, "warn") if refusal else []
        return [*paragraph(entry.help, width), *why_not]

    # Keys

    @property
    def takes_letters(self) -> bool:
        return True

    def field(self) -> TextField:
        return self._entry

    def typed(self, key: str, character: str | None) -> bool:
        if edited := super().typed(key, character):
            self._cursor.index = 0
        return edited

    def move(self, by: int) -> None:
        self._cursor.move(by, len(self._entries(self._entry.text.strip())))

    def do_confirm(self) -> None:
        for entry in self._entries(self._entry.text.strip())[self._cursor.index :][:1]:
            self.do_back()
            is_next = entry.command is turns.next_slot and self._below is self.teban.home  # Its key also starts.
            if entry.command is None or is_next:
                self._below.perform(entry.id)
            else:
                self._begin(entry.command, entry)

    def _begin(self, command: AnyCommand, entry: Entry) -> None:
        """Run it if there is nothing to choose. Otherwise open its form, on a legal choice for the first blank."""
        filled, form = self._begun(entry), self.seated.form(command)
        if all(param.name in filled for param in command.params) and not entry.preset:
            self._below.run(form.intent(filled))
            return
        first, guess = command.params[0], self._tried(entry)[0]
        start = first.name if first.name == "target" or first.kind.joiner else ""
        asked = next((blank for blank in form.blanks(filled) if blank.required and blank.name not in filled), None)
        if not start and asked and asked.kind.closed and guess.get(asked.name):
            filled[start := asked.name] = list(guess[asked.name])
        self._below.fill_in(command, filled, start=start)
