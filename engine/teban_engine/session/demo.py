"""The prepared fights: a script in each game's `data`, with its names in `text/demo.toml`."""

import re
from pathlib import Path

from teban_engine.files.folders import SUFFIX, new_file, saves_folder
from teban_engine.games.registry import game_called
from teban_engine.language.tokens import quote
from teban_engine.session.session import Session
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal


def open_demo(rules: str, words: Lexicon, path: Path | None = None, seed: int | None = None) -> Session:
    script = game_called(rules).folder / "data" / "demo.txt"
    if not script.is_file():
        raise Refusal("game-lacks", game=rules, part="data/demo.txt")
    with new_file(path or saves_folder() / f"demo-{rules}{SUFFIX}") as path:
        session = Session.open(path, words, rules=rules, seed=seed)
    for line in script.read_text(encoding="utf-8").splitlines():
        session.submit(re.sub(r"\{(\w+)\}", lambda name: quote(session.words.text(f"demo.{name[1]}")), line))
    return session
