"""Slowing down the guessing of passphrases."""

import time
from collections.abc import Callable

MOST_FAILURES = 10
SECONDS = 60


class Attempts:
    """The recent failures from each address. An attempt counts from its start, so trying many at once is no use."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._failures: list[tuple[str, float]] = []

    def begin(self, address: str) -> bool:
        """Whether the address may try now."""
        now = self._clock()
        self._failures = [(source, when) for source, when in self._failures if when > now - SECONDS]
        if sum(source == address for source, _ in self._failures) >= MOST_FAILURES:
            return False
        self._failures.append((address, now))
        return True

    def succeeded(self, address: str) -> None:
        if own := [failure for failure in self._failures if failure[0] == address]:
            self._failures.remove(own[-1])
