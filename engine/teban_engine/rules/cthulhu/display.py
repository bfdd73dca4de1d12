"""What the screens show of this game: HP, the roster's columns, the dying deadline and the growth board."""

from collections import Counter
from collections.abc import Iterator, Sequence

from teban_engine.commands.tokens import quote
from teban_engine.fight.character import Character, Effect
from teban_engine.fight.display import Alert, Board, Cell, Gauge, Offer, Row
from teban_engine.fight.events import Event, Told
from teban_engine.fight.state import Slot, State
from teban_engine.rules.cthulhu import growth, sheet, turn, weapons, wounds
from teban_engine.rules.cthulhu.tables import tables
from teban_engine.wording.message import Mention, Message, message

COLUMNS = ("dex", "mp", "san")
_WOUNDS_LISTED = 12


def gauge(character: Character) -> Gauge:
    return Gauge(character.meter("hp"), sheet.max_hp(character))


def numbers(state: State, character: Character) -> dict[str, object]:
    return {
        **{key: character.meter(key) for key in ("hp", "mp", "san", "points")},
        "max-hp": sheet.max_hp(character),
        "db": str(sheet.damage_bonus(character)),
        "growth": [f"{entry.subject}:{entry.kind}" for entry in growth.entries(character)],
        "wounds": [{"damage": wound.value, "open": wound.kind == "open"} for wound in wounds.wounds(character)],
    }


def cells(state: State, character: Character) -> list[Cell]:
    san = str(character.meter("san")) if sheet.is_human(character) else "-"
    return [Cell("dex", str(sheet.rating(character, "dex"))), Cell("mp", str(character.meter("mp"))), Cell("san", san)]


def remarks(state: State, character: Character) -> list[Cell]:
    lines = [Cell("db", message("show.bonus", db=str(sheet.damage_bonus(character))))]
    traits = (key for key in (*sheet.DEFENCES, "sanloss") if key in character.traits)
    lines += (Cell(key, message("show.trait", key=key, value=character.traits[key])) for key in traits)
    numbered = list(enumerate(wounds.wounds(character), 1))[-_WOUNDS_LISTED:]
    lines += (Cell("wounds", message(f"show.wound-{w.kind}", number=number, points=w.value)) for number, w in numbered)
    if (madness := character.effect("indefinite-insanity")) and madness.count:
        lines.append(Cell("san", _madness(madness)))
    if earned := len(growth.entries(character)):
        lines.append(Cell("growth", message("show.entries", count=earned)))
    return lines


def attack_flags(state: State, character: Character) -> tuple[str, ...]:
    """In an early slot, somebody with no gun to fire can mean nothing but iai."""
    has_gun = any(map(weapons.can_fire, character.weapons.values()))
    return ("iai",) if state.phase == "early" and not has_gun and weapons.katana(character, "stowed") else ()


def alerts(state: State) -> list[Alert]:
    needed = tables().unconscious_at + 1
    dying = [c for c in state.characters.values() if c.has("dying") and not c.has("dead") and c.meter("hp") < needed]
    return [_deadline(state, character, needed) for character in dying]


def board(state: State, cast: Sequence[Character]) -> Board:
    party = [character for character in cast if character.side == "pc"]
    rows = tuple(row for character in party for row in _growth_rows(character))
    return Board(message("show.growth"), rows, tuple(line for character in party for line in _summary(character)))


def follow_ups(state: State, events: Sequence[Event]) -> list[Offer]:
    told = (event.message for event in events if isinstance(event, Told) and event.message.key == "log.maimed")
    maimed = (who for text in told if isinstance(who := text.facts["who"], Mention))
    return [Offer("y", message("show.offer-maimed", who=who), "note", needs_more=True) for who in maimed]


def _deadline(state: State, character: Character, needed: int) -> Alert:
    who = character.mention
    if not state.round:
        return Alert(who.id, message("show.dying-outside", who=who, hp=needed))
    coming = [*state.slots[1:], *turn.slots_for(state)]
    fatal = (n for n, slot in enumerate(coming) if (slot.phase, slot.owner, slot.opened) == ("main", who.id, False))
    deadline = next(fatal, 0)
    stops_sooner = any(_is_sure_to_stop(state, slot) for slot in coming[:deadline])
    is_next_round = 0 < len(state.slots) <= deadline + 1  # a round that is opening has no slots yet
    round = state.round + 1 if is_next_round else state.round
    return Alert(who.id, message("show.dying", who=who, hp=needed, round=round), stops_next=not stops_sooner)


def _is_sure_to_stop(state: State, slot: Slot) -> bool:
    """The stunned are passed over, and the choking may faint as their slot opens."""
    if slot.owner is None or state.characters[slot.owner].has("stunned", "choking"):
        return False
    return turn.can_use(state, slot)


def _growth_rows(character: Character) -> Iterator[Row]:
    who, handle = character.id, f"#{character.handle}"
    kinds_by_stat: dict[str, Counter[str]] = {}
    for entry in growth.entries(character):
        kinds_by_stat.setdefault(entry.subject, Counter())[entry.kind] += 1

    def offer(key: str, label: str, line: str, *, needs_more: bool = False) -> Offer:
        return Offer(key, message(f"show.offer-{label}"), line, needs_more)

    for stat, kinds in kinds_by_stat.items():
        text = [message("show.stat", stat=stat, value=sheet.own_value(character, stat))]
        text += (message("show.kind-count", kind=kind, count=count) for kind, count in kinds.items())
        if sheet.is_skill(stat):
            offers = [offer("g", "grow", f"grow {handle} {quote(stat)}"), offer("G", "grow-all", f"grow {handle} all")]
        else:
            offers = [offer("g", "free", f"grow {handle} free")]
        offers.append(offer("d", "drop", f"drop {handle} {quote(f'{stat}:{next(iter(kinds))}')}", needs_more=True))
        if any(growth.entries(character)[place].subject == stat for place in growth.ones_for_pow(character)):
            offers.append(offer("p", "pow", f"grow {handle} pow"))
        if "extreme" in kinds and stat != "san":
            offers.append(offer("t", "trade", f"grow {handle} str trade", needs_more=True))
        yield Row(who, tuple(text), tuple(offers))
    left = growth.INTERLUDES - character.meter("interludes")
    purse = message("show.purse", points=character.meter("points"), banked=character.meter("banked"), interludes=left)
    offers = [offer("a", "assign", f"assign {handle}", needs_more=True), offer("g", "free", f"grow {handle} free")]
    offers += [offer("c", "bank", f"bank {handle}"), offer("i", "interlude", f"interlude {handle}", needs_more=True)]
    if character.has("indefinite-insanity"):
        offers.append(offer("m", "madness", f"madness {handle}", needs_more=True))
    yield Row(who, (purse,), tuple(offers))


def _summary(character: Character) -> Iterator[Message]:
    grown = {key.removeprefix("was:"): before for key, before in character.meters.items() if key.startswith("was:")}
    lines = [
        message("show.summary-line", stat=stat, before=before, after=after, change=after - before)
        for stat, before in grown.items()
        if (after := sheet.own_value(character, stat)) != before
    ]
    if (madness := character.effect("indefinite-insanity")) and madness.count:
        lines.append(_madness(madness))
    if lines:
        yield message("show.summary-name", who=character.name)
        yield from lines


def _madness(madness: Effect) -> Message:
    return message("show.madness-of" if madness.detail else "show.madness", months=madness.count, text=madness.detail)
