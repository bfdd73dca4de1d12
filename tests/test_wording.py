"""Every sentence exists in both languages, and says the same things in each."""

import ast
import re
from pathlib import Path

import pytest
import rtoml

from support import GAMES
from teban_engine.games.registry import game_called
from teban_engine.session.vocabulary import commands_of
from teban_tui.language import ui_words

ROOT = Path(__file__).parents[1]
SOURCES = [ROOT / "engine", ROOT / "tui"]
KEYED = {"Refusal": (0, "refuse"), "Restriction": (0, "refuse"), "require": (1, "refuse"), "tell": (0, "log")}
KEYED |= {"tell_secretly": (0, "log"), "WouldKill": (0, "refuse"), "FileTrouble": (0, "refuse")}
KEYED |= {"message": (0, ""), "text": (0, "")}


@pytest.mark.parametrize(
    "path", [p for root in SOURCES for p in sorted(root.rglob("text/*.toml"))], ids=lambda p: p.stem
)
def test_both_languages_use_the_same_facts(path):
    for key, (english, japanese, *_) in rtoml.load(path).items():
        assert set(re.findall(r"\{(\w+)", english)) == set(re.findall(r"\{(\w+)", japanese)), key
        private = ({*re.findall(r"\{(\w+)", "".join(re.findall("«[^»]*»", text)))} for text in (english, japanese))
        assert next(private) == next(private), key


def test_every_key_in_the_source_has_its_sentence():
    missing = []
    for path in (path for root in SOURCES for path in root.rglob("*.py")):
        games = [game for game in GAMES if game in path.parts] or GAMES
        lexicons = [ui_words("en").including(game_called(game).folder) for game in games]
        for call in (
            node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call)
        ):
            place, file = KEYED.get(getattr(call.func, "attr", getattr(call.func, "id", "")), (99, ""))
            for argument in call.args[place : place + 1]:
                for node in (argument.body, argument.orelse) if isinstance(argument, ast.IfExp) else (argument,):
                    if isinstance(node, ast.Constant) and isinstance(node.value, str):
                        key = node.value if "." in node.value else f"{file}.{node.value}"
                        missing += [f"{path.name}: {key}"] * (not all(words.has(key) for words in lexicons))
    assert missing == []


def test_every_command_and_its_words_have_a_japanese_name_that_reads_back(rules):
    game = game_called(rules)
    words, commands = ui_words("ja").including(game.folder), commands_of(game)
    for verb, command in commands.items():
        assert words.has(f"help.{verb}")
        assert words.find(words.name(verb, "verb"), commands) == verb
        assert [param.name for param in command.params if not words.has(f"names.{param.name}")] == []
    for ids in (
        game.questions,
        game.all_house_rules,
        game.fields.sheet(),
        game.armoury.catalogue(),
        game.fields.weapon,
    ):
        assert [id for id in ids if not words.has(f"names.{id}") or words.find(words.name(id), ids) != id] == []
