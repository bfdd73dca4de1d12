import os
import signal
import sys

import pytest

from real_terminal import RealTerminal
from support import TEBAN, Fight


def test_a_fight_by_keys_with_the_ime_on_survives_a_kill(tmp_path):
    fight = Fight.demo(tmp_path / "fight.jsonl", "cthulhu", language="ja")
    command = [*TEBAN, "play", fight.path, "--lang", "ja"]
    with RealTerminal(command) as terminal:
        terminal.until("最初のラウンド")
        terminal.send("ｎｎｎｎあ４")
        terminal.until("翔 · 命中")
    with RealTerminal(command) as terminal:
        terminal.until("翔 · 命中")
        terminal.send("\x11")
        terminal.drain(0.5)
        assert terminal.process.wait(30) == 0


def test_the_screen_is_whole_after_a_resize_and_a_screen_is_sent_once(tmp_path):
    fight = Fight.demo(tmp_path / "fight.jsonl", "vampire")
    with RealTerminal([*TEBAN, "play", fight.path], (120, 40)) as terminal:
        terminal.until("Strength")
        terminal.resize(80, 24)
        terminal.until("saved \n")
        terminal.until("? keys")
        terminal.drain(1)
        top, *_, bottom = terminal.text.splitlines()
        assert (top.endswith("saved "), "? keys" in bottom) == (True, True)
        terminal.send("H")
        assert (terminal.receive(30) + terminal.drain(1)).count(b"House rules") == 1


def test_a_crash_shows_a_seat_nothing_of_the_fight(tmp_path):
    fight = Fight.demo(tmp_path / "fight.jsonl", "vampire")
    broken = (
        "import teban_tui.seat_state as s, teban_tui.cli as c; s.SeatState.handle = None; raise SystemExit(c.main())"
    )
    with RealTerminal([sys.executable, "-c", broken, "play", fight.path, "--as", "Aya"], TEBAN_HOSTED="1") as terminal:
        terminal.until("? keys")
        terminal.send("c")
        terminal.until("error of its own")
        assert ("Traceback" in terminal.text, terminal.process.wait(30)) == (False, 1)


@pytest.mark.parametrize("noise", [b"\x1b[27u", b"\x1b[99;9;9;9u", b"\x1bu", b"\x1b]11;rgb:u\x07", b"\xff\xfe\x82\xa0"])
def test_noise_from_the_terminal_is_not_keys(tmp_path, noise):
    fight = Fight.demo(tmp_path / "fight.jsonl", "vampire")
    before = fight.state
    with RealTerminal([*TEBAN, "play", fight.path]) as terminal:
        terminal.until("? keys")
        terminal.send(noise + b"H")
        terminal.until("House rules")
    assert fight.state == before


def test_a_sheet_pasted_without_marks_is_a_paste(tmp_path):
    fight = Fight(tmp_path / "fight.jsonl", "cthulhu")
    with RealTerminal([*TEBAN, "play", fight.path]) as terminal:
        terminal.until("? keys")
        terminal.send('name = "Unused Nun"\rstr = 12\r')
        terminal.until("Add this sheet?")
        terminal.send("\r:note typed ahead, all in one burst\r")
        terminal.until("all in one burst")
    assert list(fight.state["characters"]) == ["Unused Nun"]


def test_being_terminated_puts_the_terminal_back(tmp_path):
    with RealTerminal([*TEBAN, "play", Fight(tmp_path / "fight.jsonl", "cthulhu").path]) as terminal:
        terminal.until("? keys")
        os.kill(terminal.process.pid, signal.SIGTERM)
        assert b"\x1b[?1049l" in terminal.receive(30) + terminal.drain(1)
        assert terminal.process.wait(30) == 0


def test_a_seat_ends_when_its_terminal_has_gone(tmp_path):
    with RealTerminal([*TEBAN, "play", Fight(tmp_path / "fight.jsonl", "cthulhu").path]) as terminal:
        terminal.until("? keys")
        terminal.hang_up()
        assert terminal.process.wait(30) == 1
