"""An effect's detail as a count and a word, which is how sheet files and format 1 hold it."""

from typing import get_args

from teban_engine.fight.character import Effect
from teban_engine.fight.terms import Condition, GameData
from teban_engine.rules.cthulhu.terms import INDEFINITE_INSANITY, STUNNED, UNCONSCIOUS, Faint, FaintCause, Madness, Stun


def read_detail(condition: Condition, count: int, text: str) -> GameData | None:
    if condition == UNCONSCIOUS:
        return next((Faint(cause, count) for cause in get_args(FaintCause) if cause == text), None)
    if condition == INDEFINITE_INSANITY and count:
        return Madness(count, text)
    return Stun(count) if condition == STUNNED and count else None


def write_detail(effect: Effect) -> tuple[int, str]:
    match effect.detail:
        case Faint(cause, failed_wakings):
            return failed_wakings, cause
        case Madness(months, text):
            return months, text
        case Stun(turns):
            return turns, ""
    return 0, ""
