"""teban's own TOML: a character, a party or an encounter, with the keys of `add` and `give` in either language."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from teban_engine import limits
from teban_engine.commands.kinds import YES_NO, Name, Number
from teban_engine.commands.scope import Scope
from teban_engine.fight import cast
from teban_engine.fight.character import Character, Effect, Record
from teban_engine.rules import GAMES
from teban_engine.sheets.draft import WORN_TO, Draft
from teban_engine.sheets.exchange import exchange_of, other_games
from teban_engine.sheets.values import Filler, as_typed, blaming, find_key, read_weapon, shortened
from teban_engine.wording.lexicon import LANGUAGES
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

T = TypeVar("T")
Document = dict[str, Any]
Templates = Callable[[str, Scope], Draft]

_CASTS = ("character", "pc", "npc")
_KEYS = (
    *_CASTS, "rules", "name", "hidden", "copies", "from", "memo",
    "weapons", "own-skills", "effects", "counters", "records",
)  # fmt: skip
_ALSO = {"characters": "character", "game": "rules", "weapon": "weapons", "conditions": "effects", "note": "memo"}


def read(document: Document, scope: Scope, templates: Templates) -> list[Draft]:
    reader = _Reader(scope, templates)
    parts, stats = reader.split(document)
    if not parts.keys() & _CASTS:
        return [reader.character(document)]
    if stray := [*stats, *(parts.keys() - {*_CASTS, "rules", "name", "memo"})]:
        raise Refusal("sheets.outside", key=shortened(stray[0]))
    listed = [(group, entry) for group in parts if group in _CASTS for entry in _entries(parts[group], group)]
    if len(listed) > limits.COMBATANTS:
        raise Refusal("too-many-combatants", limit=limits.COMBATANTS)
    drafts = [reader.character(entry) for _, entry in listed]
    return [
        draft if group == "character" else replace(draft, side="pc" if group == "pc" else "npc")
        for draft, (group, _) in zip(drafts, listed, strict=True)
    ]


def _entries(value: object, key: str) -> Iterator[Document]:
    """`[[key]]` tables with a name in each, `[key.NAME]` tables, one `[key]` table, or just names."""
    if isinstance(value, dict) and all(isinstance(entry, dict) for entry in value.values()):
        value = [{"name": name, **entry} for name, entry in value.items()]
    for entry in value if isinstance(value, list) else [value]:
        if not isinstance(entry, dict | str):
            raise Refusal("sheets.bad-shape", key=key)
        yield {"name": entry} if isinstance(entry, str) else entry


def _table(value: object, key: str) -> Document:
    if not isinstance(value, dict):
        raise Refusal("sheets.bad-shape", key=key)
    return value


class _Reader:
    def __init__(self, scope: Scope, templates: Templates) -> None:
        self._scope, self._words, self._templates = scope, scope.words, templates
        spelt = ((scope.words.speaking(language), key) for language in LANGUAGES for key in _KEYS)
        self._keys = {fold(words.text(f"sheets.key-{key}")): key for words, key in spelt} | _ALSO

    def split(self, entry: Document) -> tuple[Document, Document]:
        """The keys that give a file its shape, and the rest."""
        parts, rest = {}, {}
        for word, value in entry.items():
            if not (key := self._keys.get(fold(word).strip().replace("_", "-"))):
                rest[word] = value
            elif key in parts:
                raise Refusal("named-twice", word=word)
            else:
                parts[key] = value
        if "rules" in parts:
            rules = self._words.require(shortened(as_typed(parts["rules"], "rules")), GAMES, "game")
            if rules != self._scope.game.id:
                raise Refusal("sheets.other-game", rules=rules, fight=self._scope.game.id)
        return parts, rest

    def character(self, entry: Document) -> Draft:
        scope, (parts, stats) = self._scope, self.split(entry)
        name = as_typed(parts.get("name", ""), "name")
        draft = Draft(name and Name().read(name, scope, "name"))
        with blaming(draft.name, self._words):
            if nested := parts.keys() & _CASTS:
                raise Refusal("sheets.bad-shape", key=min(nested))
            draft.hidden = YES_NO.read(as_typed(parts.get("hidden", False), "hidden"), scope, "hidden") == "yes"
            if "copies" in parts:
                draft.copies = Number(1, limits.COMBATANTS).read(as_typed(parts["copies"], "copies"), scope, "copies")
            self._stats(draft, stats, _table(parts.get("own-skills", {}), "own-skills"), declared="rules" in parts)
            self._weapons(draft, parts.get("weapons", []))
            self._leftovers(draft, parts)
            if "from" in parts:
                template = self._templates(as_typed(parts["from"], "from"), scope)
                draft.values, draft.weapons = template.values | draft.values, template.weapons | draft.weapons
                draft.effects = draft.effects or template.effects
        if side := draft.values.pop("side", None):
            draft.side = "pc" if side == "pc" else "npc"
        return draft

    def _stats(self, draft: Draft, stats: Document, own: Document, *, declared: bool) -> None:
        filler = Filler(draft, self._scope)
        flat: list[tuple[str, object]] = []
        for word, value in stats.items():  # a table such as [skills] only groups its keys
            flat += value.items() if isinstance(value, dict) and not filler.known(word) else [(word, value)]
        cast.check_entries(len(flat))
        known = sum(filler.known(word) is not None for word, _ in flat)
        for other in other_games(self._scope) if known < len(flat) and not declared else ():
            rival = Filler(Draft(), other)
            if sum(rival.known(word) is not None for word, _ in flat) > known + 1:
                raise Refusal("sheets.other-game", rules=other.game.id, fight=self._scope.game.id)
        for word, value in own.items():
            filler.put(filler.key(word, own=True), as_typed(value, word))
        for word, value in flat:
            key, text = filler.key(word), shortened(as_typed(value, word), limits.LINE_LENGTH)
            if key in filler.fields or fold(text)[:1].isdigit():
                filler.put(key, text)
            else:
                draft.unread.append(f"{word} = {text}")

    def _weapons(self, draft: Draft, weapons: object) -> None:
        catalogue = self._scope.game.armoury.catalogue()
        sheet = Character(0, draft.name, "", "pc", stats=dict.fromkeys(draft.values, 0))
        scope = replace(self._scope, subject=sheet)  # a weapon may use a skill of the sheet's own
        for entry in _entries(weapons, "weapons"):
            keys = {find_key(word, ("name", WORN_TO), self._words) or word: value for word, value in entry.items()}
            name, worn = as_typed(keys.pop("name", ""), "name"), keys.pop(WORN_TO, None)
            id, values = read_weapon(name, keys, catalogue, scope)
            if id not in catalogue and not values:
                raise self._words.unknown(id, catalogue, "weapon")
            if worn is not None:
                values[WORN_TO] = Number().read(as_typed(worn, WORN_TO), scope, WORN_TO)
            draft.weapons[id] = values
            cast.check_entries(len(draft.weapons))

    def _leftovers(self, draft: Draft, parts: Document) -> None:
        """What play leaves on a sheet."""
        scope, exchange = self._scope, exchange_of(self._scope.game)
        draft.effects = [self._effect(entry) for entry in _entries(parts.get("effects", []), "effects")]
        cast.check_entries(len(draft.effects))
        for word, value in _table(parts.get("counters", {}), "counters").items():
            key = self._words.require(word, exchange.counters, "key")
            draft.counters[key] = Number().read(as_typed(value, key), scope, key)
        for word, value in _table(parts.get("records", {}), "records").items():
            key = self._words.require(word, exchange.records, "key")
            draft.records[key] = [self._record(record, key) for record in _converted(value, list[Record], key)]

    def _effect(self, entry: Document) -> Effect:
        fields = {"label" if key == "name" else key: value for key, value in entry.items()}
        if unknown := fields.keys() - {"label", "mod", "on", "count", "detail", "custom"}:
            raise Refusal("unknown", kind="key", word=shortened(min(unknown)))
        effect = _converted({"custom": True} | fields, Effect, "effects")
        if max(abs(effect.mod), abs(effect.count), len(effect.detail), len(effect.on)) > limits.NUMBER:
            raise Refusal("sheets.bad-shape", key="effects")
        if label := self._words.find(effect.label, self._scope.game.conditions):
            return replace(effect, label=label)
        return Effect(Name().read(effect.label, self._scope, "label"), effect.mod, effect.on, custom=True)

    def _record(self, record: Record, key: str) -> Record:
        subject, kind = (Name().read(text, self._scope, key) for text in (record.subject, record.kind))
        return Record(subject, kind, Number().read(str(record.value), self._scope, key), record.secret)


def _converted(value: object, shape: type[T], key: str) -> T:
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError:
        raise Refusal("sheets.bad-shape", key=key) from None
