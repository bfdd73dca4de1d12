import sys

from real_terminal import RealTerminal
from support import TEBAN, Fight


def test_a_fight_by_keys_with_the_ime_on_survives_a_kill(tmp_path):
    fight = Fight.demo(tmp_path / "fight.jsonl", "cthulhu", language="ja")
    command = [*TEBAN, "play", fight.path, "--lang", "ja"]
    with RealTerminal(command) as terminal:
        terminal.until("最初のラウンド")
        terminal.send("ｎｎｎｎあ４")
        terminal.until("1d100 <= ")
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
        "from teban_tui.desk import Desk; Desk.handle = None; from teban_tui.cli import main; raise SystemExit(main())"
    )
    with RealTerminal([sys.executable, "-c", broken, "play", fight.path, "--as", "Aya"], TEBAN_HOSTED="1") as terminal:
        terminal.until("? keys")
        terminal.send("c")
        terminal.until("error of its own")
        assert ("Traceback" in terminal.text, terminal.process.wait(30)) == (False, 1)
