import tomllib
from pathlib import Path

import pytest

from teban_engine.games import registry

EXAMPLE = Path(__file__).parents[2] / "examples" / "duel"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts entry points where `importlib.metadata` finds them, as pip would."""

    def install(**points):
        (folder := tmp_path / "site" / "a_game-1.dist-info").mkdir(parents=True)
        (folder / "METADATA").write_text("Name: a-game\nVersion: 1\n")
        lines = [f"{id} = {target}" for id, target in points.items()]
        (folder / "entry_points.txt").write_text("\n".join([f"[{registry.GROUP}]", *lines]))
        monkeypatch.syspath_prepend(folder.parent)
        monkeypatch.syspath_prepend(EXAMPLE)
        registry.game_ids.cache_clear()

    yield install
    registry.game_ids.cache_clear()


@pytest.fixture
def starter_game(install):
    install(**tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"][registry.GROUP])
