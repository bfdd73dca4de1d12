from real_terminal import RealTerminal
from support import TEBAN, Fight


def test_a_fight_by_keys_with_the_ime_on_survives_a_kill(tmp_path):
    fight = Fight.demo(tmp_path / "fight.jsonl", "cthulhu", language="ja")
    command = [*TEBAN, "play", fight.path, "--lang", "ja"]
    with RealTerminal(command) as terminal:
        terminal.until("最初のラウンド")
        terminal.send("ｎｎｎｎあ４")
        terminal.until("1d100 <= ")
        terminal.drain(0.5)
        assert terminal.drain(0.5) == b""
    with RealTerminal(command) as terminal:
        terminal.until("翔 · 命中")
        terminal.send("\x11")
        terminal.drain(0.5)
        assert terminal.process.wait(30) == 0
