"""The home screen: who is in the fight, whose turn it is, and what has happened."""

import shlex
from collections.abc import Callable
from functools import lru_cache
from itertools import islice

from teban_engine.commands.form import Form
from teban_engine.commands.registry import commands_of
from teban_engine.views.story import Storyteller
from teban_engine.wording.message import Refusal
from teban_tui import plain
from teban_tui.desk import HOPELESS, Desk
from teban_tui.keys import Key, pressed
from teban_tui.screens.fight_page import IN_A_FIGHT, UNDO, FightPage
from teban_tui.screens.page import MOVING
from teban_tui.widgets.board import board_row
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.lines import Line, beside, capital, exactly, paragraph, rule
from teban_tui.widgets.log import log
from teban_tui.widgets.roster import other_slots, roster
from teban_tui.widgets.sheet import sheet

_WIDE = 120
_SHEET_WIDTH = 41
_LEAST_LOG = 6
_CHECKLIST_ROWS = 5
# Keys that do no more than open a command's form for the selected character.
_FORMS = {
    "check": "who",
    "damage": "target",
    "give": "who",
    "effect": "who",
    "add": "",
    "import": "",
    "roll": "",
    "note": "",
}
_FOR_SPECTATORS = (
    "sheet",
    "replay",
    "leave",
    "up",
    "down",
    "page-up",
    "page-down",
    "help",
    "language",
    "theme",
    "quit",
)


class InitiativeScreen(FightPage):
    KEYS = (
        Key("reopen", "enter v", hinted=True),
        Key("attack", "a", hinted=True),
        Key("actions", "x", hinted=True),
        Key("next", "n", hinted=True),
        UNDO,
        Key("check", "c", hinted=True),
        Key("damage", "d", hinted=True, gm_only=True),
        *IN_A_FIGHT,
        Key("again", ".", hinted=True),
        Key("board", "b", hinted=True),
        Key("sheet", "s", hinted=True),
        Key("add", "+", hinted=True, gm_only=True),
        Key("give", "g", gm_only=True),
        Key("import", "i", gm_only=True),
        Key("effect", "e", gm_only=True),
        Key("delay", "w"),
        Key("roll", "r"),
        Key("note", "m"),
        Key("by-hand", "h", gm_only=True),
        Key("hide", "v", gm_only=True),
        Key("end", "E", gm_only=True),
        Key("house-rules", "H"),
        Key("replay", "R"),
        Key("share", "I", gm_only=True),
        Key("simulate", "S", gm_only=True),
        *MOVING,
        Key("leave", "q"),
    )

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._cursor = Cursor()
        self._scrolled = 0  # actions hidden below the end of the log
        self._warned_at: int | None = None
        self._log: Callable[..., list[Line]] = lru_cache(maxsize=1)(self._draw_log)

    def fight_changed(self) -> None:
        self._scrolled = 0

    def corner(self) -> Line:
        seats = self.desk.seats
        names = sorted(self.view.name(seat.who) for seat in seats if seat.who in self.view.ids)
        names += [self.words.text("ui.spectator")] * any(seat.role == "spectator" for seat in seats)
        return [(f" ● {' '.join(names)}" if names else "", "good"), *super().corner()]

    def body(self, width: int, height: int) -> list[Line]:
        subject = self.desk.subject
        if subject is None:
            return [[], *paragraph(self._advice(), width, "warn"), *self.notices(width)]
        if width < _WIDE:
            return self._tracker(width, height)
        left = width - _SHEET_WIDTH - 1
        right = sheet(self.view, self.view.character(subject), _SHEET_WIDTH)
        return beside(self._tracker(left, height), left, exactly(right, height))

    def _tracker(self, width: int, height: int) -> list[Line]:
        view, selected = self.view, self.desk.selected
        notices = [*self.notices(width), *self._checklist(width)]
        if advice := self._advice():
            notices += paragraph(advice, width, "warn")
        self._cursor.index = view.roster.index(selected) if selected else 0
        rows = self._cursor.window(len(view.roster), min(height - _LEAST_LOG - len(notices), height * 2 // 3))
        top = [*roster(view, rows, width, selected), rule(width, other_slots(view))]
        room = height - len(top) - len(notices)
        story = self._log(self.desk.session.now.number, self._scrolled, self.words.language, width, room)
        return [*top, *exactly(story, room), *notices]

    def _draw_log(self, number: int, scrolled: int, language: str, width: int, height: int) -> list[Line]:
        passages = Storyteller(self.view.seat, self.words, brief=True).passages_back(self.desk.session.history, number)
        return log(islice(passages, scrolled, None), self.words, width, height)

    def _checklist(self, width: int) -> list[Line]:
        """The board's rows, in the phase that ends the round."""
        if self.view.phase not in self.view.game.display.board_phases[1:]:
            return []
        board = self.view.board
        rows = [board_row(self.view, row) for row in board.rows[:_CHECKLIST_ROWS]]
        return [rule(width, self.words.say(board.title)), *rows] if rows else []

    def _advice(self) -> str:
        """What to do next, when that may not be plain."""
        view, words = self.view, self.words
        keys = {action: self.key_for(action) for action in ("add", "import", "next", "board", "end")}
        if view.asked is not None:
            return plain.waiting_for(view)
        if not view.seat.is_gm:
            return words.text("ui.your-turn") if view.seat.who and view.actor == view.seat.who else ""
        if not view.ids:
            return words.text("ui.advice-empty", **keys)
        if len(view.sides) < 2:
            return words.text("ui.advice-one-side", **keys)
        if not view.round:
            return words.text("ui.advice-start", **keys) if view.sides_standing > 1 else ""
        if view.sides_standing < 2:
            return words.text("ui.advice-over", **keys)
        if view.phase in view.game.display.board_phases[:1]:
            return words.text("ui.advice-board", title=words.say(view.board.title), **keys)
        return ""

    # Keys

    def offered(self, key: Key) -> bool:
        if key.action == "reopen":
            return self.desk.is_asked
        return key.action in _FOR_SPECTATORS if self.view.seat.role == "spectator" else super().offered(key)

    def key_label(self, key: Key) -> str:
        if key.action == "next" and not self.view.round:
            return self.words.text("keys.start")
        return self.words.text("show.board") if key.action == "board" else super().key_label(key)

    def typed(self, key: str, character: str | None) -> bool:
        picked = self.desk.character_at(f"#{pressed(key, character)}")
        if picked:
            self.desk.selected = picked.id
        return picked is not None

    def perform(self, action: str) -> None:
        if action not in _FORMS:
            super().perform(action)
        elif blank := _FORMS[action]:
            self.fill_in(action, {blank: [self.desk.handle(self._subject())]}, start=blank * (blank == "target"))
        else:
            self.fill_in(action)

    def move(self, by: int) -> None:
        if abs(by) > 1:
            self._scrolled = min(max(self._scrolled - by // 3, 0), self.view.step)
        elif self.desk.selected is not None:
            self._cursor.index = self.view.roster.index(self.desk.selected)
            self._cursor.move(by, len(self.view.roster))
            self.desk.selected = self.view.roster[self._cursor.index]

    def do_attack(self) -> None:
        who = self._attacker()
        standing = [target for target in self.desk.attacks.get(who, {}).get("target", ()) if self._is_standing(target)]
        begun = {"who": [self.desk.handle(who)], "target": standing[:1]}
        begun |= {flag: ["yes"] for flag in self.view.character(who).attack_flags}
        form = Form(commands_of(self.view.game)["attack"], self.desk.session.scope())
        filled = next(form.guesses(begun))
        refusal = self.desk.prospect(form.line(filled)).refusal

        def open_form(prefix: str = "") -> None:
            self.fill_in("attack", filled, start="target", prefix=prefix)

        if refusal and refusal.message.key in HOPELESS:
            self.refused(refusal, open_form)
        elif self._would_hit_an_ally(who, filled["target"][0]):
            raise Refusal("ui.no-opponent", actions=self.key_for("actions"))
        else:
            open_form()

    def do_again(self) -> None:
        """This attacker's last attack, or else one on the target that somebody on their side last attacked."""
        who, attacks = self._attacker(), self.desk.attacks
        filled = attacks.get(who) or {"target": attacks.get(self.view.character(who).side, {}).get("target", ())}
        if not filled["target"] or not all(map(self._is_standing, filled["target"])):
            return self.do_attack()
        form = Form(commands_of(self.view.game)["attack"], self.desk.session.scope())
        if self.run(form.line({**filled, "who": [self.desk.handle(who)]}), self.desk.waits_for_people()):
            self.teban.show_result()
        return None

    def do_next(self) -> None:
        fatal = next((alert for alert in self.view.alerts if alert.stops_next), None)
        now = self.desk.session.now.number
        if fatal and self._warned_at != now:
            self._warned_at = now
            warning = self.words.text("ui.next-is-fatal", who=self.view.name(fatal.who), next=self.key_for("next"))
            self.teban.status = (warning, "alarm")
        else:
            self.run("next" if self.view.round else "start", self.desk.waits_for_people())

    def do_reopen(self) -> None:
        self.teban.reopen_question()

    def do_delay(self) -> None:
        self.run("delay", self.desk.waits_for_people())

    def do_end(self) -> None:
        self.run("end")

    def do_by_hand(self) -> None:
        character = self.view.character(self._subject())
        self.run(f"set #{character.handle} dice={'program' if character.rolls_by_hand else 'hand'}")

    def do_hide(self) -> None:
        character = self.view.character(self._subject())
        self.run(f"{'reveal' if character.hidden else 'hide'} #{character.handle}")

    def do_actions(self) -> None:
        from teban_tui.screens.menu import MenuScreen

        self.teban.open(MenuScreen(self.desk, self))

    def do_board(self) -> None:
        from teban_tui.screens.board import BoardScreen

        self.teban.open(BoardScreen(self.desk))

    def do_sheet(self) -> None:
        from teban_tui.screens.sheet import SheetScreen

        self._subject()
        self.teban.open(SheetScreen(self.desk))

    def do_house_rules(self) -> None:
        from teban_tui.screens.house_rules import HouseRulesScreen

        self.teban.open(HouseRulesScreen(self.desk))

    def do_replay(self) -> None:
        from teban_tui.screens.replay import ReplayScreen

        self.teban.open(ReplayScreen(self.desk.session))

    def do_simulate(self) -> None:
        from teban_tui.screens.simulation import SimulationScreen

        self.teban.open(SimulationScreen(self.desk.session))

    def do_share(self) -> None:
        from teban_tui.screens.text import TextScreen

        fight, words = shlex.quote(str(self.desk.session.history.file.path)), self.words
        lines = [words.text("ui.share-invite"), f"  teban invite {fight} NAME", f"  teban host {fight}", ""]
        lines += [words.text("ui.share-export"), f"  teban export {fight} --format html > fight.html"]
        self.teban.open(TextScreen(capital(words.text("keys.share")), "\n".join(lines)))

    def do_leave(self) -> None:
        self.teban.close(self)

    def _subject(self) -> int:
        if self.desk.subject is None:
            raise Refusal("nobody-here")
        return self.desk.subject

    def _attacker(self) -> int:
        return self.view.actor if self.view.seat.is_gm and self.view.actor else self._subject()

    def _would_hit_an_ally(self, who: int, handle: str) -> bool:
        """For want of anyone else. A GM whose cast is all on one side means them to fight each other."""
        side, target = self.view.character(who).side, self.desk.character_at(handle)
        chosen_before = handle in self.desk.attacks.get(who, {}).get("target", ())
        has_opponents = not self.view.seat.is_gm or len(self.view.sides) > 1
        return has_opponents and not chosen_before and target is not None and target.side == side

    def _is_standing(self, handle: str) -> bool:
        character = self.desk.character_at(handle)
        return character is not None and not character.is_down
