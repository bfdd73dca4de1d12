"""The Action and Damage screens. Which shows follows from the open question, so undo and resuming need no code here."""

from msgspec.structs import replace
from rich.cells import cell_len

from teban_engine.dice.percentile import Percentile
from teban_engine.dice.pool import Pool
from teban_engine.fight.answers import AUTOMATIC
from teban_engine.fight.play import Waits
from teban_engine.fight.questions import Choice, Option, Roll
from teban_engine.session import control
from teban_engine.session.session import always
from teban_engine.views import rolls
from teban_engine.wording.message import Refusal
from teban_tui import keys, plain
from teban_tui.keys import Key
from teban_tui.screens.fight_page import IN_A_FIGHT, UNDO, FightPage
from teban_tui.screens.page import EVERYWHERE, MOVING
from teban_tui.seat_state import SeatState
from teban_tui.typed_dice import readings
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.lines import Line, Span, capital, cell, exactly, paragraph, rule, spread
from teban_tui.widgets.pipeline import Pipeline
from teban_tui.widgets.text_field import TextField

_TYPED_IN_A_ROLL = {**{sign: sign for sign in "0123456789,-sbdt"}, "space": " "}
_EXTRAS = (Key("first-extra", "w", hinted=True), Key("second-extra", "p", hinted=True))
_AFTERWARDS = (
    Key("done", "enter escape tab", hinted=True),
    Key("next", "n", hinted=True),
    Key("attack", "a", hinted=True),
)


class ActionScreen(FightPage):
    """The attack and defence rolls, and every question that is not about damage."""

    KEYS = (
        Key("answer", "enter", hinted=True),
        Key("finish", "tab", hinted=True),
        *_EXTRAS,
        *_AFTERWARDS,
        UNDO,
        Key("cancel", "escape", hinted=True),
        Key("roster", "v", hinted=True),
        *IN_A_FIGHT,
        *MOVING[:2],
    )

    def __init__(self, seated: SeatState) -> None:
        super().__init__(seated)
        self._entry = TextField()
        self._cursor = Cursor()
        self._asking: object = None
        self._asked_which: Waits | None = None  # The answer goes on this way once its meaning has been picked.
        self.fight_changed()

    def fight_changed(self) -> None:
        self._pipeline = Pipeline(self.seated.action)
        question = self.view.question
        if (asking := (question, self._pipeline.times_asked)) != self._asking:
            self._asking = asking
            self._entry.set("")
            if isinstance(question, Choice):
                self._cursor.index = [option.id for option in question.options].index(question.default())

    def body(self, width: int, height: int) -> list[Line]:
        pipeline, question = self._pipeline, self.view.question if self.seated.is_asked else None
        below = pipeline.outcome()[:4]
        below = [rule(width), *below] if below else []
        if isinstance(question, Roll):
            below += self._roll(question, width)
        elif question:
            below += self._choice(question, width, height // 2 - 2)
        elif self.view.asked is not None:
            below += paragraph(plain.waiting_for(self.view), width, "warn")
        below += self.notices(width)
        above = [stages, []] if (stages := pipeline.stages()) else []
        room = max(height - len(above) - len(below), 1)
        steps = pipeline.steps(width)[-room:]
        return [*above, *exactly(steps, min(room, max(len(steps), 9))), *below]

    def _title(self, question: Roll | Choice, width: int) -> Line:
        again = f" ({times + 1})" if (times := self._pipeline.times_asked) else ""
        title = f"{self.view.name(question.who)} · {capital(self.words.name(question.name))}{again}"
        return rule(width, title, "heading")

    def _roll(self, roll: Roll, width: int) -> list[Line]:
        origin = self.seated.origin(roll)
        lines = [self._title(roll, width), [(f" {self.seated.wanted(roll)}", "strong")]]
        lines += paragraph(origin, width, "dim") if origin else []
        if not self._may_type:
            return [*lines, *paragraph(self.words.text("ui.program-rolls"), width, "dim")]
        return [*lines, [(" › ", "key"), *self._entry.draw(width // 4), ("  ", ""), self._meaning(roll)]]

    def _meaning(self, roll: Roll) -> Span:
        """What the dice that are being typed come to, and how they are being read."""
        words, meant = self.words, readings(self._entry.text.strip(), roll.dice)
        if not self._entry.text:
            kind = "pool" if isinstance(roll.dice, Pool) else "d100" if isinstance(roll.dice, Percentile) else "sum"
            return words.text(f"ui.type-{kind}"), "dim"
        if self.view.seat.is_kept_from(roll):  # The result would give the target away.
            return "", ""
        try:
            results = [rolls.result(roll, roll.dice.outcome_of(roll.dice.read(each.answer)), words) for each in meant]
        except Refusal:
            return "…", "dim"
        said = [
            words.text(each.meaning or "ui.comes-to", result=result)
            for each, result in zip(meant, results, strict=True)
        ]
        if len(meant) == 1:
            return said[0], "good"
        return "   ".join(f"{each.key}: {text}" for each, text in zip(meant, said, strict=True)), "warn"

    def _choice(self, choice: Choice, width: int, height: int) -> list[Line]:
        lines = [self._title(choice, width)]
        names = (self.words.name(option.id, choice.name) for option in choice.options)
        label_width = min(max(map(cell_len, names)) + 2, width // 2)
        for place in self._cursor.window(len(choice.options), height):
            option, picked = choice.options[place], place == self._cursor.index
            label = option.id if option.handle else self.words.name(option.id, choice.name)
            style = ("dim" if option.barred else "") + " picked" * picked
            head = [
                (" ▶" if picked else "  ", "key"),
                (f" {place + 1 if place < 9 else ' '}", "key"),
                cell(f" {capital(label) if not option.handle else label}", label_width, style),
            ]
            lines.append(
                spread(
                    [*head, (" ", ""), *self._about(option)], self.teban.odds.of_option(self.seated, option), width - 1
                )
            )
        following = choice.options[self._cursor.index].leads_to
        return [*lines, [("     " + self.seated.origin(following), "dim")] if following else []]

    def _about(self, option: Option) -> Line:
        if option.barred:
            return [("× " + self.words.say(option.barred), "dim")]
        return [(self.seated.wanted(option.leads_to), "")] if option.leads_to else []

    # Keys

    @property
    def _may_type(self) -> bool:
        return self.view.seat.is_gm or self.view.house_rule("player-dice") == "typed"

    def offered(self, key: Key) -> bool:
        if key in _EXTRAS:
            return self._extra_for(key) is not None
        if key in _AFTERWARDS:
            return not self.seated.is_asked
        answering = key.action in ("answer", "finish", "cancel", "roster", "up", "down")
        return self.seated.is_asked if answering else super().offered(key)

    def key_label(self, key: Key) -> str:
        if extra := self._extra_for(key):
            return self.words.name(extra)
        rolling = key.action == "answer" and isinstance(self.view.question, Roll) and not self._entry.text
        return self.words.text("keys.roll-for-me") if rolling else super().key_label(key)

    def field(self) -> TextField | None:
        return super().field() or (self._entry if isinstance(self.view.question, Roll) else None)

    def typed(self, key: str, character: str | None) -> bool:
        pressed, question = keys.pressed(key, character), self.view.question
        asked_which, self._asked_which = self._asked_which, None
        if not self.seated.is_asked:
            return self._pass_on(key, character)
        if isinstance(question, Choice) and pressed in list("123456789")[: len(question.options)]:
            self._cursor.index = int(pressed) - 1
            self.do_answer()
            return True
        if isinstance(question, Roll) and not self._may_type and pressed.isdigit():
            raise Refusal("program-rolls")
        if (
            isinstance(question, Roll)
            and self._may_type
            and (pressed in _TYPED_IN_A_ROLL or key in ("backspace", "ctrl+u"))
        ):
            edited = self._entry.edit(key, _TYPED_IN_A_ROLL.get(pressed))
            if asked_which and pressed.isalpha() and len(pressed) == 1:
                self._answer(asked_which)
            return edited
        return False

    def _pass_on(self, key: str, character: str | None) -> bool:
        """Once the action is over, the keys of the screen below work without closing this one first."""
        pressed = keys.pressed(key, character)
        own = (*_AFTERWARDS[:1], UNDO, *IN_A_FIGHT, *EVERYWHERE)
        if any(pressed in binding.bound(self.teban.settings) for binding in own):
            return False
        self.do_done()
        if pressed != "q":
            self.teban.page.press(key, character)
        return True

    def move(self, by: int) -> None:
        if isinstance(self.view.question, Choice):
            self._cursor.move(by, len(self.view.question.options))

    def do_answer(self) -> None:
        self._answer(always)

    def do_finish(self) -> None:
        self._answer(self.seated.waits_for_people(self.view.asked if self._entry.text else None))

    def do_cancel(self) -> None:
        if self._entry.text:
            self._entry.set("")
        elif self.run(control.cancel.intent()):
            self.teban.close_questions()

    def do_done(self) -> None:
        self.teban.close_questions()

    def do_roster(self) -> None:
        self.teban.close_questions()

    def do_first_extra(self) -> None:
        self.run(control.answer.intent(extras=self.view.game.roll_extras[:1]))

    def do_second_extra(self) -> None:
        self.run(control.answer.intent(extras=self.view.game.roll_extras[1:2]))

    def _extra_for(self, key: Key) -> str | None:
        """The extra that a key would add to the open roll, if it may be added."""
        question, extras = self.view.question, dict(zip(_EXTRAS, self.view.game.roll_extras, strict=False))
        is_allowed = self.seated.is_asked and isinstance(question, Roll) and extras.get(key) in question.extras
        return extras[key] if is_allowed else None

    def _answer(self, waits: Waits) -> None:
        question = self.view.question
        assert question is not None
        if isinstance(question, Choice):
            text = question.options[self._cursor.index].id
        else:
            meant = readings(self._entry.text.strip(), question.dice)
            if len(meant) > 1:
                self._asked_which = waits
                self.teban.status = (
                    self.words.text("ui.which-is-meant", first=meant[0].key, second=meant[1].key),
                    "warn",
                )
                return
            text = meant[0].answer
        if self.run(replace(control.answer.intent(), answers={question.name: [text or AUTOMATIC]}), waits):
            self._asking = None  # The next question may be just like this one.
            self.fight_changed()
            self.teban.show_result()


class DamageScreen(ActionScreen):
    """Damage, soak and wounds: the same sum as it fills in, ending on health before and after."""

    def heading(self) -> Line:
        return [(self.words.name("damage"), "grave"), ("  ", ""), *super().heading()[:1]]
