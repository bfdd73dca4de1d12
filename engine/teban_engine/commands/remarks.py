"""Notes and free dice, which change nothing but the log."""

from typing import NamedTuple

from teban_engine.commands.declare import Commands, rest
from teban_engine.commands.kinds import Kind
from teban_engine.commands.scope import Scope
from teban_engine.commands.tokens import tokens
from teban_engine.fight.character import Character
from teban_engine.fight.table import Table
from teban_engine.wording.message import Refusal

command = Commands()


class Spoken(NamedTuple):
    text: str
    scope: Scope
    speaker: Character | None  # the character it is said for
    secret: bool = False


class Remark(Kind):
    def read(self, text: str, scope: Scope, name: str) -> Spoken:
        return Spoken(text, scope, scope.state.characters.get(scope.seat.who or 0))


class DiceLine(Remark):
    """`[NAME] EXPR [secret]`. Only the GM names a speaker."""

    def read(self, text: str, scope: Scope, name: str) -> Spoken:
        speaker = super().read(text, scope, name).speaker
        first = next(words := tokens(text))
        if scope.seat.is_gm and (named := scope.named(first.text)) and (second := next(words, None)):
            speaker, text = named, text[second.start :]
        parts = text.split()
        kept = [word for word in parts if not scope.words.find(word, ("secret",))]
        return Spoken(" ".join(kept), scope, speaker, secret=kept != parts)


@command("note", "table", rest("text", Remark()), access="player", mode="aside")
def note(table: Table, text: Spoken) -> None:
    table.tell("said" if text.speaker else "note", text.speaker.id if text.speaker else None, text=text.text)


@command("roll", "roll", rest("dice", DiceLine()), access="player", mode="aside")
def roll(table: Table, dice: Spoken) -> None:
    from teban_engine.dice.chat import roll_line, take_apart  # most fights never need the dice bot

    state, speaker = table.state, dice.speaker

    def sheet_value(name: str) -> str:
        nonlocal speaker
        speaker = speaker or state.characters.get(state.actor or 0)
        if speaker is None:
            raise Refusal("dice.no-speaker", name=name.upper())
        known = table.game.sheets.stats(speaker) | table.game.display.numbers(state, speaker)
        values = {key: value for key, value in known.items() if isinstance(value, int | str)}
        return str(values[dice.scope.words.require(name, values, "stat")])

    table.secret = dice.secret or take_apart(dice.text).secret
    unseen = table.secret or (speaker is not None and speaker.hidden)
    result, comment = roll_line(dice.text, table.free_die(unseen=unseen), sheet_value)
    for text in result.text.split("\n\n"):
        key, who = ("free-roll-by", speaker.id) if speaker else ("free-roll", None)
        table.tell(key, who, dice=text.replace("\n", " "), comment=comment, line=dice.text)
