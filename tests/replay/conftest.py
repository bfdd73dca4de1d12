import pytest

from support import Fight


@pytest.fixture
def duel(tmp_path):
    fight = Fight(tmp_path / "duel.jsonl", "cthulhu")
    fight.play(
        "add Aya pc dex=15 con=10 siz=10",
        "add Thug dex=9 con=10 siz=10",
        "add Doc pc dex=5",
        "start",  # 4
        "attack Aya Thug defend=none",
        "answer hit=40",
        "answer damage=2",  # 7
        "next",
        "check Doc listen roll=100",  # 9
        "note The ＬＡＭＰ goes out",
        "next",
        "next",  # 12
        "check Aya listen roll=1",
        "damage Thug 6",  # 14
    )
    return fight
