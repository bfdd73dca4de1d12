"""A form as it is being filled in: which blank is open, and what has been typed or picked there."""

from teban_engine.language.form import Blank, Filled, Form
from teban_engine.language.kinds import Number
from teban_engine.wording.typed import fold, narrowed, whole_number
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.text_field import TextField


class FormState:
    def __init__(self, form: Form, filled: Filled, start: str = "") -> None:
        self.form = form
        self.filled = {name: list(values) for name, values in filled.items() if values}
        self.entry, self.cursor = TextField(), Cursor()
        blanks = form.blanks(self.filled)
        unfilled = [blank for blank in blanks if blank.name not in self.filled]
        first = next(iter([*(blank for blank in unfilled if blank.is_asked), *unfilled, *blanks]))
        self.go_to([blank.name for blank in blanks].index(start or first.name))

    def go_to(self, place: int) -> None:
        self.blanks = self.form.blanks(self.filled)
        self.place = place % len(self.blanks)
        self.blank = self.blanks[self.place]
        self._listed = self.form.choices(self.blank, self.filled)
        self._labels: dict[tuple[str, str], str] = {}
        values = self.filled.get(self.blank.name, [])
        self.picked = values if len(values) > 1 else []  # These are ticked, where several may be.
        self.entry.set("" if self.picked or not values or values[0] in self._listed else values[0])
        self.cursor.index = self._listed.index(values[0]) if values and values[0] in self._listed else 0

    def step(self, by: int) -> None:
        self.filled = self.with_choice()
        self.go_to(self.place + by)

    def settle(self) -> bool:
        """Keep this blank's value, and say whether the form is ready to run. If not, open the next that is asked."""
        self.filled = self.with_choice()
        asked = self._next_asked(self.filled)
        self.go_to(self.place if asked is None else asked)  # After a refusal, the list must be whole again.
        return asked is None

    def choices(self) -> list[str]:
        """Narrowed by what has been typed, which is itself a choice where any value will do."""
        typed = self.entry.text.strip()
        if not typed:
            return self._listed
        kind, scope = self.blank.kind, self.form.scope(self.filled)
        near = narrowed([*filter(None, self._listed), *kind.completions(typed, scope)], typed, self._spellings)
        if kind.closed or (near and fold(typed) in map(fold, self._spellings(near[0]))):
            return near
        is_figure = isinstance(kind, Number) and whole_number(typed) is not None
        return [typed, *near] if kind.typed_first or is_figure else [*near, typed]

    def with_choice(self, choice: str | None = None) -> dict[str, list[str]]:
        """The form as it would be with `choice`, or else with the choice under the cursor."""
        chosen = [choice] if choice is not None else self.choices()[self.cursor.index :][:1]
        values = self.picked if self.picked and self.blank.kind.joiner == "," else [*self.picked, *chosen]
        implied = self.blank.kind.implies(values[0], self.form.scope(self.filled)) if values else {}
        own = [value for value in dict.fromkeys(values) if value]
        return {**self.filled, self.blank.name: own, **{name: [value] for name, value in implied.items()}}

    def is_whole(self, filled: Filled) -> bool:
        """Whether the form would run as it stands, rather than go on to another blank."""
        return self._next_asked(filled) is None

    def _next_asked(self, filled: Filled) -> int | None:
        for place, blank in enumerate(self.blanks):
            if not filled.get(blank.name) and (blank.required or (blank.is_asked and place > self.place)):
                return place
        return None

    def label(self, blank: Blank, choice: str) -> str:
        if (blank.name, choice) not in self._labels:
            self._labels[blank.name, choice] = self.form.label(blank, choice, self.filled)
        return self._labels[blank.name, choice]

    def move(self, by: int) -> None:
        """Through the choices, or else through the numbers."""
        kind = self.blank.kind
        if isinstance(kind, Number) and not self._listed:
            number = (whole_number(self.entry.text) or 0) - by
            self.entry.set(str(min(max(number, kind.least), kind.most)))
        else:
            self.cursor.move(by, len(self.choices()))

    def tick(self) -> None:
        for choice in self.choices()[self.cursor.index :][:1]:
            self.picked = [kept for kept in self.picked if kept != choice] + [choice] * (choice not in self.picked)
            self.entry.set("")
            self.cursor.index = self._listed.index(choice) if choice in self._listed else 0

    def _spellings(self, choice: str) -> tuple[str, ...]:
        return (choice.removeprefix("#"), self.label(self.blank, choice), *self.form.words.spellings([choice]))
