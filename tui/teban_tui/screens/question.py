"""The Action and Damage screens. Which shows follows from the open question, so undo and resuming need no code here."""

import re
from contextlib import suppress

from rich.cells import cell_len

from teban_engine.commands.tokens import quote
from teban_engine.dice.percentile import Percentile
from teban_engine.dice.pool import Pool
from teban_engine.fight.questions import Choice, Option, Roll
from teban_engine.session import Waits, always
from teban_engine.views import rolls
from teban_engine.wording.message import Refusal
from teban_tui import keys, plain
from teban_tui.desk import Desk
from teban_tui.keys import Key
from teban_tui.screens.fight_page import IN_A_FIGHT, UNDO, FightPage
from teban_tui.screens.page import EVERYWHERE, MOVING
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.lines import Line, capital, cell, exactly, paragraph, rule, spread
from teban_tui.widgets.pipeline import Pipeline
from teban_tui.widgets.text_field import TextField

_TYPED_IN_A_ROLL = {**{sign: sign for sign in "0123456789,-sb"}, "space": " "}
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
        *_AFTERWARDS,
        UNDO,
        Key("cancel", "escape", hinted=True),
        Key("roster", "v", hinted=True),
        *IN_A_FIGHT,
        *MOVING[:2],
    )

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._entry = TextField()
        self._cursor = Cursor()
        self._asking: object = None
        self.fight_changed()

    def fight_changed(self) -> None:
        self._pipeline = Pipeline(self.desk.session, self.desk.session.now)
        question = self.view.question
        if (asking := (question, len(self._pipeline.sentences))) != self._asking:
            self._asking = asking
            self._entry.set("")
            if isinstance(question, Choice):
                self._cursor.index = [option.id for option in question.options].index(question.legal[0])

    def body(self, width: int, height: int) -> list[Line]:
        pipeline, question = self._pipeline, self.view.question if self.desk.is_asked else None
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
        origin = self.desk.origin(roll)
        lines = [self._title(roll, width), [(f" {self.desk.wanted(roll)}", "strong")]]
        lines += paragraph(origin, width, "dim") if origin else []
        if not self._may_type:
            return [*lines, *paragraph(self.words.text("ui.program-rolls"), width, "dim")]
        kind = "pool" if isinstance(roll.dice, Pool) else "d100" if isinstance(roll.dice, Percentile) else "sum"
        meaning = (self.words.text(f"ui.type-{kind}") if not self._entry.text else "…", "dim")
        with suppress(Refusal):
            meaning = ("= " + rolls.result(roll, roll.dice.read(self._dice_typed(roll)), self.words), "good")
        if self.view.seat.is_kept_from(roll) and self._entry.text:  # the result would give the target away
            meaning = ("", "")
        return [*lines, [(" › ", "key"), *self._entry.draw(width // 2), ("  ", ""), meaning]]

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
                spread([*head, (" ", ""), *self._about(option)], self.teban.forecast.of_option(option), width - 1)
            )
        following = choice.options[self._cursor.index].leads_to
        return [*lines, [("     " + self.desk.origin(following), "dim")] if following else []]

    def _about(self, option: Option) -> Line:
        if option.barred:
            return [("× " + self.words.say(option.barred), "dim")]
        return [(self.desk.wanted(option.leads_to), "")] if option.leads_to else []

    # Keys

    @property
    def _may_type(self) -> bool:
        return self.view.seat.is_gm or self.view.house_rule("player-dice") == "typed"

    def offered(self, key: Key) -> bool:
        if key in _AFTERWARDS:
            return not self.desk.is_asked
        answering = key.action in ("answer", "finish", "cancel", "roster", "up", "down")
        return self.desk.is_asked if answering else super().offered(key)

    def key_label(self, key: Key) -> str:
        rolling = key.action == "answer" and isinstance(self.view.question, Roll) and not self._entry.text
        return self.words.text("keys.roll-for-me") if rolling else super().key_label(key)

    def field(self) -> TextField | None:
        return super().field() or (self._entry if isinstance(self.view.question, Roll) else None)

    def typed(self, key: str, character: str | None) -> bool:
        pressed, question = keys.pressed(key, character), self.view.question
        if not self.desk.is_asked:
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
            return self._entry.edit(key, _TYPED_IN_A_ROLL.get(pressed))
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
        self._answer(self.desk.waits_for_people(self.view.asked if self._entry.text else None))

    def do_cancel(self) -> None:
        if self._entry.text:
            self._entry.set("")
        elif self.run("cancel"):
            self.teban.close_questions()

    def do_done(self) -> None:
        self.teban.close_questions()

    def do_roster(self) -> None:
        self.teban.close_questions()

    def _answer(self, waits: Waits) -> None:
        question = self.view.question
        assert question is not None
        text = question.options[self._cursor.index].id if isinstance(question, Choice) else self._dice_typed(question)
        if self.run(f"answer {question.name}={quote(text or 'auto')}", waits):
            self.teban.show_result()

    def _dice_typed(self, roll: Roll) -> str:
        """Shortcuts for a pool: a lone number is its successes, `b` a botch, and faces need no spaces."""
        text = self._entry.text.strip()
        if not isinstance(roll.dice, Pool):
            return text
        if text == "b":
            return "botch"
        if re.fullmatch(r"\d+", text) and roll.dice.size > 1:
            return ",".join(text) if len(text) >= roll.dice.size else f"{text}s"
        return text


class DamageScreen(ActionScreen):
    """Damage, soak and wounds: the same sum as it fills in, ending on health before and after."""

    def heading(self) -> Line:
        return [(self.words.name("damage"), "grave"), ("  ", ""), *super().heading()[:1]]
