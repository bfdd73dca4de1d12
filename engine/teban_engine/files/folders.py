"""Where a table keeps its fights and its own data."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from teban_engine.wording.message import Refusal

SUFFIX = ".jsonl"
PRIVATE = 0o600


def data_folder() -> Path:
    if chosen := os.environ.get("TEBAN_DATA"):
        return Path(chosen)
    from platformdirs import user_data_path  # It is slow to import, and many commands never need it.

    return user_data_path("teban", appauthor=False)


def saves_folder() -> Path:
    if chosen := os.environ.get("TEBAN_SAVES"):
        return Path(chosen)
    return Path("saves") if Path("saves").is_dir() else data_folder() / "saves"


def typed_path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111  (Path's own raises on an unknown user.)


def fight_path(fight: str) -> Path:
    """A path as it stands, or a bare name in the saves folder."""
    if not fight.strip() or fight.endswith(("/", os.sep)) or "\0" in fight:
        raise Refusal("bad-fight-name", path=fight)
    path = typed_path(fight)
    if path.name != fight or (path.suffix and path.is_file()):
        return path
    return saves_folder() / (fight if path.suffix == SUFFIX else fight + SUFFIX)


@contextmanager
def new_file(wanted: Path) -> Iterator[Path]:
    """Create `wanted`, or else the first of `wanted-2`, `wanted-3`… that nobody has. It stays only if it is filled."""
    path = _claim(wanted)
    try:
        yield path
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def _claim(wanted: Path) -> Path:
    path, number = wanted, 1
    try:
        wanted.parent.mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                path.touch(PRIVATE, exist_ok=False)
                return path
            number += 1
            path = wanted.with_stem(f"{wanted.stem}-{number}")
    except OSError as error:
        raise Refusal("cannot-save", path=str(path), reason=error.strerror or "") from None
