import pytest

from support import Fight


@pytest.fixture
def cthulhu(tmp_path):
    return Fight(tmp_path / "cthulhu.jsonl", "cthulhu")


@pytest.fixture
def vampire(tmp_path):
    return Fight(tmp_path / "vampire.jsonl", "vampire")


@pytest.fixture
def file(tmp_path, monkeypatch):
    """Writes a file in the working folder, and returns its name."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="sheet", encoding="utf-8"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return name

    return write
