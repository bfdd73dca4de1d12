"""What the words of a line can refer to, from one seat."""

from msgspec import Struct

from teban_engine.fight.character import Character
from teban_engine.fight.game import Game
from teban_engine.fight.seat import Seat
from teban_engine.fight.state import State
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold, nearest


class Scope(Struct):
    game: Game
    state: State
    seat: Seat
    words: Lexicon
    pasted: str = ""  # text that came with the line
    forced: bool = False
    subject: Character | None = None  # the first character that the line names

    @property
    def cast(self) -> list[Character]:
        if self.seat.is_gm:
            return list(self.state.characters.values())
        return [character for character in self.state.characters.values() if self.seat.sees(character)]

    def named(self, name: str) -> Character | None:
        folded = fold(name)
        return next((character for character in self.cast if fold(character.name) == folded), None)

    def character(self, word: str) -> Character:
        """By name, by handle (`3` or `#3`), or by a prefix that only one name has."""
        folded, cast = fold(word), self.cast
        if not folded.startswith("#") and (exact := self.named(word)):
            return exact
        meant = [character for character in cast if character.handle == folded.removeprefix("#")]
        meant = meant or [character for character in cast if folded and fold(character.name).startswith(folded)]
        if len(meant) == 1:
            return meant[0]
        if meant:
            raise Refusal("ambiguous", word=word, names=", ".join(character.name for character in meant[:8]))
        if guess := nearest(word, [character.name for character in cast]):
            raise Refusal("unknown-near", kind="character", word=word, guess=guess)
        raise Refusal("unknown", kind="character", word=word)
