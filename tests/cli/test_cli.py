import json
import os
import subprocess
import sys

import pytest

from support import teban


def test_run_stops_at_the_first_refused_line(rules):
    done = teban("run", "night", "--rules", rules, script="# cast\n\nadd A\nhide B\nadd C\n")
    assert (done.returncode, done.stdout, done.stderr) == (1, "A joins\n", "Line 4: Unknown character “B”.\n")
    assert list(json.loads(teban("show", "night", "--json").stdout)["characters"]) == ["A"]


def test_run_with_json_answers_every_line(rules):
    done = teban(
        "run", "night", "--rules", rules, "--json", script="\ufeffadd A\r\nhide B\r\n" + "x" * 99_999 + "\nadd C"
    )
    assert [json.loads(line)["ok"] for line in done.stdout.splitlines()] == [True, False, False, True]


def test_a_seed_repeats_the_dice(rules):
    script = "add A\nadd B\nstart\nroll 9d100\n"
    first, second = (teban("run", name, "--rules", rules, "--seed", 4, script=script).stdout for name in "ab")
    assert first == second != teban("run", "c", "--rules", rules, "--seed", 5, script=script).stdout


def test_the_language_follows_the_locale_unless_it_is_named(monkeypatch):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    assert "戦闘がありません" in teban("show", "nowhere").stderr
    assert "no fight" in teban("--lang", "en", "show", "nowhere").stderr


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["frobnicate"], 2), (["run", "a", "--rules", "chess"], 2), (["run", "a"], 1), (["demo"], 1)],
)
def test_exit_status(arguments, status):
    done = teban(*arguments)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)


def test_headless_commands_load_no_interface():
    code = "import sys; from teban_tui.cli import main; main(['run', 'a', '--rules', 'vampire']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], input="add A\n", capture_output=True, text=True, check=True)
    assert not {"textual", "rich", "asyncssh"} & set(loaded.stdout.split())


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["shw", "a"], "Unknown command “shw”; did you mean “show”?"),
        (["run", "a", "--rules", "vampir"], "Unknown game “vampir”; did you mean “vampire”?"),
        (["show"], "“teban show” needs FIGHT; see --help."),
        (["--lang", "ja", "show", "a", "--at", "x"], "--at に「x」は使えません（teban show --help を参照）。"),
    ],
)
def test_wrong_usage_is_one_sentence(arguments, said):
    assert teban(*arguments).stderr == said + "\n"


@pytest.mark.parametrize("name", ["", "folder/", "x" * 300, "./loop"])
def test_a_path_that_cannot_hold_a_fight_is_one_sentence(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loop").symlink_to("loop")
    done = teban("run", name, "--rules", "vampire", script="add A\n")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def test_run_warns_before_next_kills():
    script = "add A pc dex=15\nadd N dex=18\nstart\ndamage A 20 luck=99\n"
    assert teban("run", "a", "--rules", "cthulhu", script=script).stdout.endswith("“next” will kill A.\n")


def test_bash_completes_saved_fights():
    teban("run", "crypt", "--rules", "cthulhu")
    shell = 'teban() { "$PYTHON" -m teban_tui "$@"; }; eval "$(teban completion bash)"; _teban_fights cr'
    done = subprocess.run(
        ["bash", "-c", shell], capture_output=True, text=True, env={**os.environ, "PYTHON": sys.executable}, check=False
    )
    assert done.stdout == "crypt\n"
