"""Checking a file's values with the kinds that read a typed line, so that both obey the same limits."""

from collections.abc import Collection

from msgspec.structs import replace

from teban_engine.fight import cast
from teban_engine.fight.character import Value
from teban_engine.games.draft import Draft
from teban_engine.language.kinds import Name
from teban_engine.language.pairs import SheetValues, WeaponValues, own_skill
from teban_engine.language.scope import Scope
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal, Restriction, blaming
from teban_engine.wording.typed import fold, narrow

_QUOTED_LENGTH = 80


def as_typed(value: object, key: str) -> str:
    """A value of JSON or TOML, as it would be typed on a line."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ",".join(value)
    if isinstance(value, dict) and all(isinstance(item, str) for item in value.values()):
        return ",".join(f"{part}:{item}" for part, item in value.items())
    if not isinstance(value, int | float | str):
        raise Refusal("sheets.bad-shape", key=shortened(key))
    return str(value).strip()


def shortened(text: str, length: int = _QUOTED_LENGTH) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def find_key(word: str, ids: Collection[str], words: Lexicon) -> str | None:
    return words.find(word.strip(), ids)


class DraftBuilder:
    """Puts stats on a draft, one at a time."""

    def __init__(self, draft: Draft, scope: Scope) -> None:
        self.draft = draft
        self.fields = SheetValues().fields(scope)
        self._scope = scope

    def known(self, word: str) -> str | None:
        return find_key(word, self.fields, self._scope.words)

    def key(self, word: str, *, own: bool = False) -> str:
        """A listed stat, or else a skill of the sheet's own. Unless it is `own`, one that looks misspelt is refused."""
        return self.known(word) or own_skill(word, self.fields, replace(self._scope, forced=own or self._scope.forced))

    def label_key(self, label: str) -> str | None:
        """As `key`, for a sheet that its owner cannot easily edit: a doubtful label is set aside, not refused."""
        try:
            return self.key(label)
        except Restriction as slip:
            if guess := slip.message.facts.get("guess"):
                self.draft.slips[label] = str(guess)
                cast.check_entries(len(self.draft.slips))
            else:
                self.draft.unread.append(label)
        except Refusal:
            self.draft.unread.append(label)
        return None

    def put(self, key: str, text: str) -> None:
        kind = self.fields.get(key, self._scope.fields.own_skill)
        # A file has no earlier number for a sign to change, so its +3 is 3.
        value = SheetValues().read_value(kind, narrow(text).removeprefix("+").removesuffix("%"), self._scope, key)
        if self.draft.values.setdefault(key, value) != value:
            raise Refusal("named-twice", word=key)
        cast.check_entries(len(self.draft.values))


def read_weapon(word: str, entry: object, known: Collection[str], scope: Scope) -> tuple[str, dict[str, Value]]:
    """A weapon's id, and its keys as `give` takes them."""
    id = find_key(word, known, scope.words) or fold(Name().read(word, scope, "weapon"))
    if not isinstance(entry, dict):
        raise Refusal("sheets.bad-shape", key=word)
    with blaming(word):
        pairs = [(key, narrow(as_typed(value, key)).removeprefix("+")) for key, value in entry.items()]
        values = WeaponValues().read_pairs(pairs, scope)
        if negative := [key for key, value in values.items() if isinstance(value, cast.Change)]:
            raise Refusal("negative", key=negative[0])
    return id, {key: value for key, value in values.items() if isinstance(value, int | str)}
