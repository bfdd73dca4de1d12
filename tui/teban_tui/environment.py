"""What the environment says of how the program is being run."""

import os


def is_hosted() -> bool:
    """Whether `teban host` started this program for a guest."""
    return bool(os.environ.get("TEBAN_HOSTED"))


def wants_tracebacks() -> bool:
    """Never on a hosted seat, where one could show a player the GM's secrets."""
    return bool(os.environ.get("TEBAN_DEBUG")) and not is_hosted()
