"""Things to say, held as a key and its facts so that each seat can read them in its own language."""

from typing import Literal

from msgspec import Struct


class Mention(Struct, frozen=True, array_like=True, gc=False):
    """A character as they stood when something was said of them."""

    id: int
    name: str
    sight: Literal["pc", "npc", "hidden"]


Fact = int | str | Mention


class Message(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """`key` is `FILE.ENTRY` in a `text` folder."""

    key: str
    facts: dict[str, Fact] = {}
    places: tuple[str, ...] = ()  # Where the trouble lies, such as a file and then a character in it.


def message(key: str, /, **facts: Fact) -> Message:
    return Message(key, facts)


class Refusal(Exception):
    """Why something cannot be done. A key without a file is looked up in `refuse.toml`."""

    def __init__(self, key: str, /, **facts: Fact) -> None:
        super().__init__(key)
        self.message = Message(key if "." in key else f"refuse.{key}", facts)

    def blamed_on(self, place: str) -> "Refusal":
        """The same refusal, saying which file, character or weapon it is about."""
        if not place or "path" in self.message.facts:
            return self
        blamed = Refusal(self.message.key, **self.message.facts)
        blamed.message = Message(self.message.key, self.message.facts, (place, *self.message.places))
        return blamed


class Restriction(Refusal):
    """A refusal that the GM can overrule with `force`."""
