"""The prepared fights: a script in each game's `data`, with its names in `text/demo.toml`."""

import re
from pathlib import Path

from teban_engine.commands.tokens import quote
from teban_engine.folders import SUFFIX, claim_path, saves_folder
from teban_engine.session import Session
from teban_engine.wording.lexicon import Lexicon


def open_demo(rules: str, words: Lexicon, path: Path | None = None, seed: int | None = None) -> Session:
    path = path or claim_path(saves_folder() / f"demo-{rules}{SUFFIX}")
    session = Session.open(path, words, rules=rules, seed=seed)
    script = (session.game.folder / "data" / "demo.txt").read_text(encoding="utf-8")
    for line in script.splitlines():
        session.submit(re.sub(r"\{(\w+)\}", lambda name: quote(session.words.text(f"demo.{name[1]}")), line))
    return session
