"""The host's own files. They are kept in the data folder, because others may be allowed to write beside a fight."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

from filelock import FileLock

from teban_engine.files.folders import data_folder
from teban_engine.wording.message import Refusal


def kept(name: str) -> Path:
    return data_folder() / "host" / name


def read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refusal("cannot-read", path=str(path), reason=error.strerror or "") from None


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Hold this around a `read` and the `write` that depends on it."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.with_name(".lock"), timeout=10, mode=0o600):
            yield
    except OSError as error:
        raise Refusal("cannot-save", path=str(path), reason=error.strerror or str(error)) from None


def write(path: Path, content: bytes) -> None:
    """All at once, and readable only by its owner."""
    with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
