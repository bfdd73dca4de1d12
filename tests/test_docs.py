"""The manual is true: its examples run, its links lead somewhere, and what is generated is current."""

import re

import pytest

from reference import DOCS, PAGES
from support import Fight
from teban_engine import limits
from teban_engine.session.session import never
from teban_tui.language import ui_words
from teban_tui.screens.catalogue import check_bindings
from teban_tui.settings import load_settings, settings_path

MANUAL = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]
EXAMPLES = [
    pytest.param(game, script, id=f"{path.stem}-{number}")
    for path in MANUAL
    for number, (game, script) in enumerate(re.findall(r"```teban-(\w+)\n(.*?)```", path.read_text("utf-8"), re.DOTALL))
]


@pytest.mark.parametrize(("game", "script"), EXAMPLES)
def test_an_example_runs_whatever_the_dice(game, script, tmp_path, monkeypatch):
    lines = [line for line in script.splitlines() if line.strip() and not line.startswith("#")]
    for seed in range(5):
        (folder := tmp_path / str(seed)).mkdir()
        monkeypatch.chdir(folder)
        monkeypatch.setenv("TEBAN_DATA", str(folder))
        assert Fight(folder / "fight.jsonl", game, seed=seed, waits=never).play(*lines)["pending"] is None


@pytest.mark.parametrize("name", PAGES)
def test_a_generated_page_is_current(name):
    assert (DOCS / name).read_text("utf-8") == PAGES[name](), "run `make docs`"


@pytest.mark.parametrize("path", MANUAL, ids=lambda path: path.stem)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\(([\w./-]+)[)#]", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_every_limit_is_stated():
    page = (DOCS / "limits.md").read_text("utf-8")
    figures = [
        f"{value // 10**6} MB" if "BYTES" in name else f"{value:,}"
        for name, value in vars(limits).items()
        if name.isupper()
    ]
    assert [figure for figure in figures if f" {figure}" not in page] == []


def test_the_example_settings_load():
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(
        re.search(r"```toml\n(.*?)```", (DOCS / "playing.md").read_text("utf-8"), re.DOTALL)[1], "utf-8"
    )
    settings = load_settings(words := ui_words("en"))
    check_bindings(settings, words)
    assert settings.keys["next"] == ["n", "space"]
