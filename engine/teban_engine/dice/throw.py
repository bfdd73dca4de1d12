"""What all dice share: where faces come from, and what a throw comes to."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold, whole_number

# Given a die's sides, the face that it shows.
Die = Callable[[int], int]

PASSING = frozenset({"success", "special", "critical"})


class Outcome(Struct, frozen=True, array_like=True, gc=False):
    """`value` is a pool's successes, a sum's total or a d100's face. A roll that is not judged has no `grade`."""

    value: int
    grade: str = ""
    faces: tuple[int, ...] = ()

    @property
    def passed(self) -> bool:
        return self.grade in PASSING


class Fall(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """How dice fell, apart from what a rule makes of it, so that it can be judged again under other numbers."""

    faces: tuple[int, ...] = ()
    called: int = 0  # Without faces, this is the successes or the sum that was called out, before any flat bonus.
    botched: bool = False


def random_die(seed: int | str | None = None) -> Die:
    draw = Random(seed).random
    return lambda sides: int(draw() * sides) + 1


def split_faces(text: str) -> list[str]:
    return fold(text).replace(",", " ").split()


def read_face(text: str, sides: int) -> int:
    """A face as it is printed on a real die, where `0` is a d10's 10 and `00` is 100."""
    if (text, sides) in (("0", 10), ("00", 100)):
        return sides
    face = whole_number(text)
    if face is None or not 1 <= face <= sides:
        raise Refusal("impossible-face", face=text, sides=sides)
    return face
