"""Everything that can be done, with its cost or chance and, where it cannot be done, why. Also the command palette."""

from functools import cache
from typing import NamedTuple, get_args

from teban_engine.commands.declare import Command, Section
from teban_engine.commands.form import Filled, Form
from teban_engine.commands.registry import commands_of
from teban_engine.wording.typed import narrowed
from teban_tui.desk import Desk, Prospect
from teban_tui.keys import Key
from teban_tui.screens.fight_page import FightPage
from teban_tui.screens.page import MOVING
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.lines import Line, cell, exactly, paragraph, rule, spread
from teban_tui.widgets.text_field import TextField


class Entry(NamedTuple):
    id: str
    name: str
    help: str
    section: str
    command: Command | None = None  # or else it is a key of the screen below


class MenuScreen(FightPage):
    KEYS = (Key("confirm", "enter", hinted=True), Key("back", "escape", hinted=True), *MOVING)

    def __init__(self, desk: Desk, below: FightPage, *, with_keys: bool = False) -> None:
        super().__init__(desk)
        self._below, self._with_keys = below, with_keys
        self._entry, self._cursor = TextField(), Cursor()
        self.fight_changed()

    def fight_changed(self) -> None:
        self._prospect = cache(self._try_out)

    def heading(self) -> Line:
        who = self.desk.subject
        name = [] if who is None else [(" · ", "faint"), (self.view.name(who), "strong")]
        return [(self.words.text("ui.palette" if self._with_keys else "ui.actions"), "heading"), *name]

    def body(self, width: int, height: int) -> list[Line]:
        entries = self._entries()
        hint = "" if self._entry.text else self.words.text("ui.hint-filter")
        lines: list[Line] = []
        window = self._cursor.window(len(entries), height - 6)
        for place in window:
            entry = entries[place]
            if not self._entry.text and (place == window.start or entry.section != entries[place - 1].section):
                lines.append(rule(width, self.words.name(f"section-{entry.section}")))
            lines.append(self._row(entry, place == self._cursor.index, width))
        picked = next((n for n, line in enumerate(lines) if line[0] == (" ▶", "key")), 0)
        lines = lines[max(picked - (height - 6), 0) :]
        about = self._about(entries[self._cursor.index], width) if entries else []
        prompt = [(" › ", "key"), *self._entry.draw(width - 4), (f" {hint}", "dim")]
        return [prompt, *exactly(lines, height - 5), rule(width), *about]

    def _entries(self) -> list[Entry]:
        words, is_gm = self.words, self.view.seat.is_gm
        commands = [c for c in commands_of(self.view.game).values() if c.section != "line" and c.verb != "odds"]
        commands = [
            command for command in commands if is_gm or command.access != "gm" or command.section in ("roll", "reflex")
        ]
        commands.sort(key=lambda command: get_args(Section).index(command.section))
        entries = [
            Entry(c.verb, words.name(c.verb, "verb"), words.text(f"help.{c.verb}"), c.section, c) for c in commands
        ]
        if self._with_keys:
            keys = [key for key in self._below.all_keys() if key not in MOVING and key.action != "palette"]
            label = self._below.key_label
            entries[:0] = (Entry(k.action, label(k), k.explained(words), "keys") for k in keys)
        typed = self._entry.text.strip()
        # The space keeps a match in the help below a match in a name.
        return (
            narrowed(entries, typed, lambda e: (e.name, *words.spellings([e.id]), " " + e.help)) if typed else entries
        )

    def _row(self, entry: Entry, picked: bool, width: int) -> Line:
        refusal, roll, _ = self._prospect(entry.command) if entry.command else Prospect()
        name = cell(f" {entry.name}", 20, ("dim" if refusal else "") + " picked" * picked)
        about = "× " + self.words.say(refusal.message) if refusal else entry.help
        right = self.desk.wanted(roll) if roll else "" if entry.command else self._below.key_for(entry.id)
        return spread(
            [(" ▶" if picked else "  ", "key"), name, (f" {about}", "dim")], [(f" {right}", "accent")], width - 1
        )

    def _about(self, entry: Entry, width: int) -> list[Line]:
        refusal = self._prospect(entry.command).refusal if entry.command else None
        why_not = paragraph("× " + self.words.say(refusal.message), width, "warn") if refusal else []
        return [*paragraph(entry.help, width), *why_not]

    def _subject_of(self, command: Command) -> Filled:
        first, who = next(iter(command.params), None), self.desk.subject
        return {first.name: [self.desk.handle(who)]} if first and who and first.name in ("who", "target") else {}

    def _try_out(self, command: Command) -> Prospect:
        if not command.is_rule or any(param.style == "pairs" for param in command.params):
            return Prospect()
        _, prospect = self.desk.first_legal(command, self._subject_of(command))
        is_open_ended = command.verb in ("check", "grow", "interlude")  # the first guess says nothing of the others
        if prospect.refusal and prospect.refusal.message.key.startswith("refuse.unknown"):  # there was nothing to guess
            return Prospect()
        return prospect._replace(roll=None) if is_open_ended or command.section == "time" else prospect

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
        self._cursor.move(by, len(self._entries()))

    def do_confirm(self) -> None:
        for entry in self._entries()[self._cursor.index :][:1]:
            self.do_back()
            if entry.command is None:
                return self._below.perform(entry.id)
            filled = self._subject_of(entry.command)
            params = entry.command.params
            if entry.id == "next" and self._below is self.teban.home:  # so that it warns before it kills
                return self._below.perform("next")
            if all(param.name in filled for param in params):
                self._below.run(Form(entry.command, self.desk.session.scope()).line(filled))
            else:
                chooses = params[0].name == "target" or bool(params[0].kind.joiner)
                self._below.fill_in(entry.id, filled, start=params[0].name * chooses)
        return None
