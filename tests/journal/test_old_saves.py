"""Fights saved by each released format. Beside each are its last state, and what changed at each of its steps."""

import json
from pathlib import Path

import msgspec
import pytest
import rtoml

from support import Fight
from teban_engine.journal.edits import accept_edits
from teban_engine.journal.lines import FORMAT
from teban_engine.journal.repair import inspect
from teban_engine.replay.timeline import Timeline
from teban_engine.session.session import never
from teban_engine.views.as_json import as_json

SAVES = sorted((Path(__file__).parents[1] / "old_saves").glob("*.jsonl"))


@pytest.fixture(params=SAVES, ids=lambda path: path.stem)
def saved(request):
    return request.param


@pytest.fixture
def old(saved, tmp_path):
    (copy := tmp_path / saved.name).write_bytes(saved.read_bytes())
    return Fight(copy, waits=never)


def holds(state, then):
    """A later release may add keys."""
    if isinstance(then, dict) and isinstance(state, dict):
        return all(key in state and holds(state[key], value) for key, value in then.items())
    return state == then


def test_every_format_has_a_fixture():
    assert {path.name.split("-")[1] for path in SAVES} == {str(n + 1) for n in range(FORMAT)}


def test_it_opens_whole(saved, old):
    assert inspect(old.path).damage is None
    assert holds(old.state, json.loads(saved.with_suffix(".json").read_text(encoding="utf-8")))
    assert old.log


def test_it_shows_at_every_step_what_it_showed(saved, old):
    timeline = Timeline(old.session)
    steps = saved.with_suffix(".steps").read_text(encoding="utf-8").splitlines()
    assert len(steps) == timeline.last + 1
    for step, changes in enumerate(map(json.loads, steps)):
        assert holds(json.loads(msgspec.json.encode(as_json(timeline.view(step)))), changes), step


@pytest.mark.parametrize("line", ["cancel", "answer rest"])
def test_its_open_action_plays_on_and_its_bytes_stay(saved, old, line):
    before, after = old.state, old.play(line)
    assert (before["pending"] is None, after["pending"]) == (False, None)
    assert old.path.read_bytes().startswith(saved.read_bytes())
    assert Fight(old.path).state == after
    assert old.play("undo") == before


def test_it_survives_an_edit_by_hand(old):
    before = old.state
    old.path.write_bytes(old.path.read_bytes().replace(b'"created":1', b'"created":2'))
    copy = Fight(accept_edits(old.path).history.file.path, waits=never)
    assert (copy.state, copy.play("answer rest")["pending"]) == (before, None)


@pytest.mark.parametrize("path", sorted(SAVES[0].parent.glob("*.toml")), ids=lambda path: path.stem)
def test_a_sheet_opens_with_skills_and_keys_that_a_line_may_no_longer_give(path, tmp_path):
    sheet = rtoml.load(path)
    (character,) = Fight(tmp_path / "f.jsonl", sheet["rules"]).play(f'import "{path}"')["characters"].values()
    assert holds(character["stats"], sheet["own-skills"])
    assert character["weapons"].keys() == sheet["weapons"].keys()
