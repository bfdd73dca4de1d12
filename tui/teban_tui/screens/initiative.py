"""The home screen: who is in the fight, whose turn it is, and what has happened."""

import shlex
from collections.abc import Callable
from functools import lru_cache
from itertools import islice

from teban_engine.commands import conditions, importing, remarks, turns
from teban_engine.commands import roster as roster_commands
from teban_engine.language.declare import AnyCommand, Role
from teban_engine.wording.message import Refusal
from teban_tui import plain
from teban_tui.keys import Key, pressed
from teban_tui.screens.fight_page import IN_A_FIGHT, UNDO, FightPage
from teban_tui.screens.page import MOVING
from teban_tui.seat_state import HOPELESS, Leave, SeatState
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
_ROLES: dict[str, Role] = {
    "attack": "attack",
    "again": "attack",
    "check": "check",
    "damage": "damage",
    "delay": "delay",
}
_FOR_SPECTATORS = (
    "sheet",
    "open-again",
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
        Key("pause", "P", gm_only=True),
        Key("end", "E", gm_only=True),
        Key("house-rules", "H"),
        Key("replay", "R"),
        Key("share", "I", gm_only=True),
        Key("simulate", "S", gm_only=True),
        *MOVING,
        Key("leave", "q"),
    )

    def __init__(self, seated: SeatState) -> None:
        super().__init__(seated)
        self._cursor = Cursor()
        self._scrolled = 0  # This many actions lie below the end of the log.
        self._log: Callable[..., list[Line]] = lru_cache(maxsize=1)(self._draw_log)

    def fight_changed(self) -> None:
        self._scrolled = 0

    def corner(self) -> Line:
        seats = self.seated.seats
        names = sorted(self.view.name(seat.who) for seat in seats if seat.who in self.view.ids)
        names += [self.words.text("ui.spectator")] * any(seat.role == "spectator" for seat in seats)
        return [(f" ● {' '.join(names)}" if names else "", "good"), *super().corner()]

    def body(self, width: int, height: int) -> list[Line]:
        subject = self.seated.subject
        if subject is None:
            return [[], *paragraph(self._advice(), width, "warn"), *self.notices(width)]
        if width < _WIDE:
            return self._tracker(width, height)
        left = width - _SHEET_WIDTH - 1
        right = sheet(self.view, self.view.character(subject), _SHEET_WIDTH)
        return beside(self._tracker(left, height), left, exactly(right, height))

    def _tracker(self, width: int, height: int) -> list[Line]:
        view, selected = self.view, self.seated.selected
        notices = [*self.notices(width), *self._checklist(width)]
        if advice := self._advice():
            notices += paragraph(advice, width, "warn")
        self._cursor.index = view.roster.index(selected) if selected else 0
        rows = self._cursor.window(len(view.roster), min(height - _LEAST_LOG - len(notices), height * 2 // 3))
        top = [*roster(view, rows, width, selected), rule(width, other_slots(view))]
        room = height - len(top) - len(notices)
        story = self._log(self.seated.log_version, self._scrolled, width, room)
        return [*top, *exactly(story, room), *notices]

    def _draw_log(self, version: object, scrolled: int, width: int, height: int) -> list[Line]:
        return log(islice(self.seated.passages_back(), scrolled, None), self.words, width, height)

    def _checklist(self, width: int) -> list[Line]:
        """The board's rows, in the phase that ends the round."""
        if self.view.phase not in self.view.game.display.board_phases[1:] or (board := self.view.board) is None:
            return []
        rows = [board_row(self.view, row) for row in board.rows[:_CHECKLIST_ROWS]]
        return [rule(width, self.words.say(board.title)), *rows] if rows else []

    def _advice(self) -> str:
        """What to do next, when that may not be plain."""
        view, words = self.view, self.words
        keys = {action: self.key_for(action) for action in ("add", "import", "next", "board", "end")}
        if view.asked is not None:
            return plain.waiting_for(view)
        if view.waits_for_gm:
            return (
                words.text("ui.paused", pause=self.key_for("pause"))
                if view.seat.is_gm
                else words.text("ui.waiting-for-gm")
            )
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
        if view.phase in view.game.display.board_phases[:1] and (board := view.board):
            return words.text("ui.advice-board", title=words.say(board.title), **keys)
        return ""

    # Keys

    def offered(self, key: Key) -> bool:
        if key.action == "reopen":
            return self.seated.is_asked
        if key.action in _ROLES and self.view.game.command_for(_ROLES[key.action]) is None:
            return False
        if key.action == "board" and self.view.game.display.board is None:
            return False
        return (key.action in _FOR_SPECTATORS or self.view.seat.role != "spectator") and super().offered(key)

    def key_label(self, key: Key) -> str:
        if key.action == "next" and not self.view.round:
            return self.words.text("keys.start")
        return self.words.text("show.board") if key.action == "board" else super().key_label(key)

    def typed(self, key: str, character: str | None) -> bool:
        picked = self.seated.character_at(f"#{pressed(key, character)}")
        if picked:
            self.seated.selected = picked.id
        return picked is not None

    def move(self, by: int) -> None:
        if abs(by) > 1:
            self._scrolled = min(max(self._scrolled - by // 3, 0), self.view.step)
        elif self.seated.selected is not None:
            self._cursor.index = self.view.roster.index(self.seated.selected)
            self._cursor.move(by, len(self.view.roster))
            self.seated.selected = self.view.roster[self._cursor.index]

    def do_attack(self) -> None:
        who, form = self._attacker(), self.seated.form(self._in_role("attack"))
        standing = [
            target for target in self.seated.attacks.get(who, {}).get("target", ()) if self._is_standing(target)
        ]
        begun = {"who": [self.seated.handle(who)], "target": standing[:1]}
        begun |= {flag: ["yes"] for flag in self.view.sheet(who).attack_flags}
        filled = next(form.guesses(begun))
        refusal = self.seated.prospect_of(form, filled).refusal

        def open_form(leave: Leave | None = None) -> None:
            self.fill_in(form.command, filled, start="target", leave=leave)

        if refusal and refusal.message.key in HOPELESS:
            self.refused(refusal, open_form)
        elif self._would_hit_an_ally(who, filled["target"][0]):
            raise Refusal("ui.no-opponent", actions=self.key_for("actions"))
        else:
            open_form()

    def do_again(self) -> None:
        """This attacker's last attack, or else one on the target that somebody on their side last attacked."""
        who, attacks = self._attacker(), self.seated.attacks
        filled = attacks.get(who) or {"target": attacks.get(self.view.character(who).side, {}).get("target", ())}
        if not filled["target"] or not all(map(self._is_standing, filled["target"])):
            self.do_attack()
            return
        intent = self.seated.form(self._in_role("attack")).intent({**filled, "who": [self.seated.handle(who)]})
        if self.run(intent, self.seated.waits_for_people()):
            self.teban.show_result()

    def do_check(self) -> None:
        self._fill_in_for_subject(self._in_role("check"))

    def do_damage(self) -> None:
        self._fill_in_for_subject(self._in_role("damage"), at_subject=True)

    def do_give(self) -> None:
        self._fill_in_for_subject(roster_commands.give)

    def do_effect(self) -> None:
        self._fill_in_for_subject(conditions.effect)

    def do_add(self) -> None:
        self.fill_in(roster_commands.add)

    def do_import(self) -> None:
        self.fill_in(importing.bring_in)

    def do_roll(self) -> None:
        self.fill_in(remarks.roll)

    def do_note(self) -> None:
        self.fill_in(remarks.note)

    def do_next(self) -> None:
        self.run((turns.next_slot if self.view.round else turns.start).intent(), self.seated.waits_for_people())

    def do_reopen(self) -> None:
        self.teban.reopen_question()

    def do_delay(self) -> None:
        self.run(self._in_role("delay").intent(), self.seated.waits_for_people())

    def do_pause(self) -> None:
        self.run(turns.pause.intent())

    def do_end(self) -> None:
        self.run(turns.end.intent())

    def do_by_hand(self) -> None:
        character = self.view.character(self._subject())
        dice = "program" if character.rolls_by_hand else "hand"
        self.run(roster_commands.correct.intent(character.id, values={"dice": dice}))

    def do_hide(self) -> None:
        character = self.view.character(self._subject())
        self.run((roster_commands.reveal if character.hidden else roster_commands.hide).intent(character.id))

    def do_actions(self) -> None:
        self.teban.routes.menu(self, with_keys=False)

    def do_board(self) -> None:
        self.teban.routes.board(self.seated)

    def do_sheet(self) -> None:
        self._subject()
        self.teban.routes.sheet(self.seated)

    def do_house_rules(self) -> None:
        self.teban.routes.house_rules(self.seated)

    def do_replay(self) -> None:
        self.teban.routes.replay(self.seated.session)

    def do_simulate(self) -> None:
        self.teban.routes.simulation(self.seated)

    def do_share(self) -> None:
        path, words = self.seated.session.history.file.path, self.words
        fight = shlex.quote(path.stem if words.for_guest else str(path))
        lines = [words.text("ui.share-invite"), f"  teban invite {fight} NAME", f"  teban host {fight}", ""]
        lines += [words.text("ui.share-export"), f"  teban export {fight} --format html -o fight.html"]
        self.teban.routes.text(capital(words.text("keys.share")), "\n".join(lines))

    def do_leave(self) -> None:
        self.teban.close(self)

    def _subject(self) -> int:
        if self.seated.subject is None:
            raise Refusal("nobody-here")
        return self.seated.subject

    def _in_role(self, role: Role) -> AnyCommand:
        command = self.view.game.command_for(role)
        assert command is not None  # Its key is offered only in a game that has one.
        return command

    def _fill_in_for_subject(self, command: AnyCommand, *, at_subject: bool = False) -> None:
        assert command.subject_param is not None
        blank = command.subject_param.name
        self.fill_in(command, {blank: [self.seated.handle(self._subject())]}, start=blank if at_subject else "")

    def _attacker(self) -> int:
        return self.view.actor if self.view.seat.is_gm and self.view.actor else self._subject()

    def _would_hit_an_ally(self, who: int, handle: str) -> bool:
        """For want of anyone else. A GM whose cast is all on one side means them to fight each other."""
        side, target = self.view.character(who).side, self.seated.character_at(handle)
        chosen_before = handle in self.seated.attacks.get(who, {}).get("target", ())
        has_opponents = not self.view.seat.is_gm or len(self.view.sides) > 1
        return has_opponents and not chosen_before and target is not None and target.side == side

    def _is_standing(self, handle: str) -> bool:
        character = self.seated.character_at(handle)
        return character is not None and not character.is_down
