"""Characters in and out: as pieces, as templates, and to the next fight."""

from collections.abc import Mapping

from teban_engine.commands.scope import Scope
from teban_engine.fight import cast
from teban_engine.fight.character import Character, Value
from teban_engine.rules.vampire import sheet
from teban_engine.rules.vampire.sheet import DAMAGE_TYPES
from teban_engine.sheets.draft import Draft
from teban_engine.sheets.exchange import Exchange
from teban_engine.sheets.piece import Piece, Status, label_of
from teban_engine.sheets.values import Filler
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal

_ONLY_IN_VAMPIRE = ("wits", "manipulation", "generation", "humanity", "blood", "celerity", "fortitude", "potence")
_POOLS = (
    ("dexterity", "brawl"),
    ("dexterity", "melee"),
    ("dexterity", "firearms"),
    ("dexterity", "athletics"),
    ("dexterity", "dodge"),
    ("stamina", "fortitude"),
    ("self-control",),
    ("courage",),
    ("conscience",),
)


def claims(piece: Piece, words: Lexicon) -> bool:
    labels = [*(label for label, _ in piece.params), *(status.label for status in piece.status)]
    return len({words.find(label, _ONLY_IN_VAMPIRE) for label in labels} - {None}) > 1


def read_piece(piece: Piece, scope: Scope) -> Draft:
    """No tool writes pieces for this game, so only those laid out like teban's own are read."""
    if not claims(piece, scope.words):
        raise Refusal("sheets.unknown-game")
    cast.check_entries(len(piece.params) + len(piece.status))
    filler = Filler(Draft(), scope)
    for label, value in piece.params:
        if not filler.known(label) and not value.isdigit():
            filler.draft.unread.append(f"{label} {value}")
        elif value and (key := filler.label_key(label)):
            filler.put(key, value)
    for status in piece.status:
        key = filler.known(status.label)
        if key == "willpower" and key not in filler.draft.values:
            filler.put(key, status.max or status.value)
        if key is None:
            filler.draft.unread.append(f"{status.label} {status.value}")
        else:
            filler.put("willpower-left" if key == "willpower" else key, status.value)
    return filler.draft


def write_piece(character: Character, words: Lexicon) -> Piece:
    def variables(traits: tuple[str, ...]) -> str:
        return "+".join(f"{{{words.name(trait)}}}" for trait in traits)

    most = {"blood": sheet.vitae(character).pool, "willpower": character.stats["willpower"]}
    most |= dict.fromkeys(DAMAGE_TYPES, sheet.BOXES)
    status = [Status(words.name(key), str(character.meter(key)), str(most[key])) for key in most]
    params = [
        (label_of(key, sheet.fields(), words), str(value)) for key, value in character.stats.items() if key not in most
    ]
    params.append((words.name("kind"), words.name(sheet.kind(character))))
    lines = [f"1D10+{variables(('dexterity', 'wits'))} 【{words.name('init')}】"]
    lines += (f"({variables(pool)})ST6 【{'＋'.join(map(words.name, pool))}】" for pool in _POOLS)
    return Piece(character.name, str(character.stats["dexterity"] + character.stats["wits"]), status, params, lines)


def rested(character: Character) -> dict[str, Value]:
    left_out = {"willpower-left", *DAMAGE_TYPES}
    if character.meter("blood") == sheet.vitae(character).pool:  # so that it follows a change of generation
        left_out.add("blood")
    return {key: value for key, value in sheet.values(character).items() if key not in left_out}


def lasting_meters(character: Character, ids: Mapping[int, int]) -> dict[str, int]:
    """A blood bond lasts, if the one whose blood it was comes too."""
    meters = {key: character.meter(key) for key in ("blood", "willpower", *DAMAGE_TYPES)}
    return meters | {f"bond:{new}": steps for old, new in ids.items() if (steps := character.meter(f"bond:{old}"))}


EXCHANGE = Exchange(claims, read_piece, write_piece, rested, lasting_meters)
