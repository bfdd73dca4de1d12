"""A d100 against a target, judged as the dice bot's CCB judges it."""

from typing import Literal

from msgspec import Struct

from teban_engine.dice.throw import PASSING, Die, Fall, Outcome, read_face
from teban_engine.wording.typed import fold

CRITICAL_BAND = 5
EVEN_CHANCE = 50

# `over` passes above the target. `growth` does too, but a face that would be a critical, a special or a fumble is one.
Grading = Literal["full", "no-critical", "pass-fail", "over", "growth"]


def grade(face: int, target: int, band: int = CRITICAL_BAND) -> str:
    """`band` is how many faces at each end are criticals and fumbles."""
    if face > target or face == 100:
        return "fumble" if face > 100 - band else "failure"
    if face <= band:
        return "critical"
    return "special" if face <= target // 5 else "success"


def resistance_target(difference: int) -> int:
    return EVEN_CHANCE + 5 * difference


def foregone(target: int) -> str | None:
    """The result of a resistance roll so one-sided that it is not rolled."""
    return "success" if target >= 100 else "failure" if target <= 0 else None


class Percentile(Struct, frozen=True, omit_defaults=True, tag="d100"):
    target: int
    higher: int | None = None  # In a combined roll, this is the better skill and `target` the other.
    grading: Grading = "full"
    malfunction: int | None = None
    marks: tuple[int, ...] = ()  # The rule also asks whether the face is within each of these.

    @property
    def count(self) -> int:
        return 1

    def throw(self, die: Die) -> Outcome:
        return self.judge(die(100))

    @property
    def passes_over(self) -> bool:
        return self.grading in ("over", "growth")

    def read(self, text: str) -> Fall:
        return Fall((read_face(fold(text).strip(), 100),))

    def outcome_of(self, fall: Fall) -> Outcome:
        return self.judge(fall.faces[0])

    def jams(self, face: int) -> bool:
        return self.malfunction is not None and face >= self.malfunction

    def judge(self, face: int) -> Outcome:
        return Outcome(face, self._grade(face), (face,))

    def _grade(self, face: int) -> str:
        result = grade(face, self.target)
        if self.grading == "growth" and result in ("critical", "special", "fumble"):
            return result
        if self.passes_over:
            return "success" if face > self.target else "failure"
        passed = result in PASSING
        if self.grading == "pass-fail":
            return "success" if passed else "failure"
        if not passed:
            return "partial" if self.higher is not None and grade(face, self.higher) in PASSING else result
        if self.jams(face):
            return "failure"
        return "success" if self.grading == "no-critical" else result
