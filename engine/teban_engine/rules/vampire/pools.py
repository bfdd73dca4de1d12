"""How a dice pool is made (V1 to V3, V10, V22)."""

from collections.abc import Sequence

from msgspec import Struct

from teban_engine import limits
from teban_engine.commands.kinds import Kind, Number
from teban_engine.commands.pairs import own_skill
from teban_engine.commands.scope import Scope
from teban_engine.dice.pool import Pool
from teban_engine.fight.character import Character
from teban_engine.fight.questions import Part, Roll, work_out
from teban_engine.fight.state import State
from teban_engine.fight.table import Table
from teban_engine.rules.vampire import sheet
from teban_engine.rules.vampire.tables import tables, traits
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import narrow, whole_number

USUAL_DIFFICULTY = 6
EASIEST, HARDEST = 2, 10
DIFFICULTY = Number(EASIEST, HARDEST)
DICE_MODIFIER = Number(-99, 99)
_UNWOUNDED = frozenset({*sheet.VIRTUES, "humanity", "willpower"})


class Traits(Kind):
    """`dexterity+athletics`, or a single trait. A number among them is that many dice."""

    joiner = "+"

    def read(self, text: str, scope: Scope, name: str) -> tuple[str, ...]:
        known = dict.fromkeys(self.choices(scope))

        def trait(word: str) -> str:
            if whole_number(word) is not None:
                return str(sheet.RATING.read(word, scope, name))
            return scope.words.find(word, known) or own_skill(word, known, scope)

        return tuple(map(trait, narrow(text).split("+")))

    def choices(self, scope: Scope) -> Sequence[str]:
        others = (trait for group in traits().others.values() for trait in group)
        own = scope.subject.stats if scope.subject and scope.seat.knows(scope.subject) else traits().defaults
        return [trait for trait in dict.fromkeys((*own, *others)) if trait not in ("generation", "armor")]


class Effort(Struct, frozen=True):
    """All that goes into a pool besides the character's sheet."""

    traits: tuple[str, ...]
    difficulty: tuple[Part, ...] = (Part("difficulty", USUAL_DIFFICULTY),)
    dice: tuple[Part, ...] = ()
    half: bool = False
    specialty: bool = False
    willpower: bool = False
    shared_by: int = 1


def base_difficulty(difficulty: int | None) -> Part:
    return Part("difficulty", difficulty or USUAL_DIFFICULTY)


def penalty(state: State, character: Character) -> int:
    """What wounds now take from pools: 0 or less."""
    if character.has("wounds-ignored") or is_frenzied(character):
        return 0
    unfelt = state.tally(character.id, "unfelt") if state.house_rules.get("wounds") == "resolve" else 0
    return -tables().wound_penalties[max(sheet.marked(character) - unfelt, 0)]


def is_frenzied(character: Character) -> bool:
    return character.has("frenzy") and not character.has("beast-held")


def nonzero(*amounts: tuple[str, int]) -> tuple[Part, ...]:
    return tuple(Part(label, amount) for label, amount in amounts if amount)


def has_specialty(character: Character, traits: tuple[str, ...]) -> bool:
    return not sheet.specialties(character).keys().isdisjoint(traits)


def require_specialty(table: Table, team: tuple[int, ...], traits: tuple[str, ...]) -> None:
    table.require(any(has_specialty(table[who], traits) for who in team), "no-specialty", who=table[team[0]].name)


def action_roll(table: Table, name: str, who: int, effort: Effort) -> Roll:
    character = table[who]
    rated = [Part("", int(t)) if t.isdecimal() else Part(t, sheet.rating(character, t)) for t in effort.traits]
    changes = [*effort.dice, *effects_on(character, "")]
    if not _UNWOUNDED.issuperset(effort.traits) and (wounds := penalty(table.state, character)):
        changes.insert(0, Part("wounds", wounds))
    halving = [Part("half", 2, "/")] if effort.half else []
    parts = rated + (halving + changes if table.house_rule("halve") == "first" else changes + halving)
    if effort.shared_by > 1:
        parts.append(Part("spray", effort.shared_by, "/"))
    humanity = sheet.rating(character, "humanity")
    if any(trait in sheet.VIRTUES for trait in effort.traits) and work_out(parts) > humanity:
        parts.append(Part("humanity", humanity, "<"))
    difficulty = (*effort.difficulty, *effects_on(character, "difficulty"))
    pool = Pool(
        _size(parts),
        _bounded(difficulty),
        automatic=int(effort.willpower),
        tens="again" if effort.specialty else "once",
        rerolled_ones_cancel=effort.specialty and table.house_rule("reroll-ones") == "cancel",
    )
    return Roll(name, who, pool, tuple(parts), difficulty=difficulty, sources=_automatic("willpower", pool))


def harm_roll(
    table: Table, name: str, who: int, parts: Sequence[Part], difficulty: int = USUAL_DIFFICULTY, automatic: int = 0
) -> Roll:
    """Damage or soak, which wounds do not reduce and which cannot botch (V16)."""
    parts = (*parts, *effects_on(table[who], name))
    ones_cancel = table.house_rule("damage-ones") == "cancel"
    pool = Pool(_size(parts), difficulty, automatic, ones_cancel=ones_cancel, botches=False)
    return Roll(name, who, pool, parts, sources=_automatic("potence", pool))


def _automatic(source: str, pool: Pool) -> tuple[tuple[str, str], ...]:
    return ((source, f"+{pool.automatic}"),) if pool.automatic else ()


def effects_on(character: Character, what: str) -> list[Part]:
    return [Part(effect.label, effect.mod) for effect in character.modifiers(what)]


def _size(parts: Sequence[Part]) -> int:
    size = max(work_out(parts), 0)
    if size > limits.DICE:
        raise Refusal("too-many-dice", limit=limits.DICE)
    return size


def _bounded(difficulty: Sequence[Part]) -> int:
    return min(max(work_out(difficulty), EASIEST), HARDEST)
