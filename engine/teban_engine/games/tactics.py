"""What simulation needs of a game: how everybody fights when nobody is playing them."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from teban_engine.fight.character import Character
from teban_engine.fight.questions import Choice
from teban_engine.fight.table import Table
from teban_engine.fight.terms import Condition

PickTarget = Callable[[], int]


class Tactics(Struct, frozen=True, kw_only=True):
    fates: tuple[Condition, ...]  # The chance of each is reported for each PC.
    is_out: Callable[[Character], bool]
    take_turn: Callable[[Table, Sequence[Character], PickTarget], None]  # It is given the foes who are standing.
    choose: Callable[[Table, Choice], str] = lambda table, choice: choice.default()
    in_danger: Callable[[Character], bool] = lambda character: False  # Their fate is open when the fighting stops.
