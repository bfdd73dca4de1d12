"""A character's traits, blood and health track, and how they are edited."""

from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from teban_engine.commands.kinds import Kind, Name, Number, OneOf
from teban_engine.commands.scope import Scope
from teban_engine.fight.character import Character, Effect, Value
from teban_engine.rules.vampire.tables import Vitae, tables, traits
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold, narrow

BOXES = 7
DAMAGE_TYPES = ("bashing", "lethal", "aggravated")  # lightest first
VIRTUES = ("conscience", "self-control", "courage")
HELPLESS = ("dead", "torpor", "staked", "incapacitated")
SPECIALTY_RATING = 4
RATING = Number(0, 99)


class Specialties(Kind):
    """`dexterity:swords`, or several with commas."""

    def read(self, text: str, scope: Scope, name: str) -> str:
        listed = []
        for item in narrow(text).split(","):
            trait, colon, field = item.partition(":")
            if not colon:
                raise Refusal("specialty-form")
            listed.append(f"{scope.words.find(trait, fields()) or fold(trait)}:{Name().read(field, scope, name)}")
        return ",".join(listed)


@cache
def fields() -> dict[str, Kind]:
    others = (trait for group in traits().others.values() for trait in group)
    return {
        "kind": OneOf("vampire", "ghoul", "mortal"),
        **dict.fromkeys((*traits().defaults, *others), RATING),
        "humanity": Number(0, 10),
        "generation": Number(1, 99),
        "blood": RATING,
        "willpower-left": RATING,
        **dict.fromkeys(DAMAGE_TYPES, Number(0, BOXES)),
        "specialty": Specialties(),
    }


def rating(character: Character, trait: str) -> int:
    """With boosts and effects."""
    return max(character.stats.get(trait, 0) + character.modifier(trait), 0)


def stats(character: Character) -> dict[str, int]:
    aimed_at = {effect.on for effect in character.effects} & character.stats.keys()
    return character.stats | {trait: rating(character, trait) for trait in aimed_at}


def kind(character: Character) -> str:
    return character.traits["kind"]


def vitae(character: Character) -> Vitae:
    if kind(character) != "vampire":
        return tables().living[kind(character)]
    generations = tables().generations
    return generations[min(generations, key=lambda listed: abs(listed - character.stats["generation"]))]


def marked(character: Character) -> int:
    meters = character.meters
    return meters["bashing"] + meters["lethal"] + meters["aggravated"]


def helpless(character: Character) -> Effect | None:
    """The gravest reason that a character cannot act."""
    if not character.effects:
        return None
    return next(filter(None, map(character.effect, HELPLESS)), None)


def specialties(character: Character) -> dict[str, str]:
    return _parse_specialties(character.traits.get("specialty", ""))


def with_incapacity(character: Character) -> tuple[Effect, ...]:
    """The character's effects, `incapacitated` among them if the track is full or the GM has said so."""
    if marked(character) < BOXES:
        return tuple(effect for effect in character.effects if effect.label != "incapacitated" or effect.custom)
    return character.effects if character.has("incapacitated") else (*character.effects, Effect("incapacitated"))


def edit(character: Character, values: Mapping[str, Value], joining: bool) -> Character:
    stats = dict(traits().defaults if joining else character.stats)
    meters = dict.fromkeys(DAMAGE_TYPES, 0) | character.meters
    words = {"kind": "vampire"} | character.traits
    for key, value in values.items():
        if key == "specialty":
            merged = specialties(character) | _parse_specialties(str(value))
            words[key] = ",".join(map(":".join, merged.items()))
        elif isinstance(value, str):
            words[key] = value
        elif key in ("blood", *DAMAGE_TYPES):
            meters[key] = value
        elif key != "willpower-left":
            stats[key] = value
    if joining or "willpower" in values or "willpower-left" in values:
        meters["willpower"] = int(values.get("willpower-left", stats["willpower"]))
    edited = replace(character, stats=stats, meters=meters, traits=words)
    pool = vitae(edited).pool
    if "blood" not in values:
        meters["blood"] = min(meters.get("blood", pool), pool)
    _check(edited, values)
    return replace(edited, effects=with_incapacity(edited)) if values.keys() & DAMAGE_TYPES else edited


def values(character: Character) -> dict[str, Value]:
    meters = {key: character.meter(key) for key in ("blood", *DAMAGE_TYPES)}
    words = {key: text for key, text in character.traits.items() if key in ("kind", "specialty")}
    return {**words, **character.stats, **meters, "willpower-left": character.meter("willpower")}


def _check(character: Character, values: Mapping[str, Value]) -> None:
    if marked(character) > BOXES:
        raise Refusal("track-overfull", boxes=BOXES)
    if character.meter("blood") > vitae(character).pool:
        raise Refusal("blood-overfull", who=character.name, pool=vitae(character).pool)
    for trait in _parse_specialties(str(values.get("specialty", ""))):
        if character.stats.get(trait, 0) < SPECIALTY_RATING:
            raise Refusal("specialty-too-low", trait=trait, rating=SPECIALTY_RATING)


def _parse_specialties(text: str) -> dict[str, str]:
    return dict(item.partition(":")[::2] for item in text.split(",") if item)
