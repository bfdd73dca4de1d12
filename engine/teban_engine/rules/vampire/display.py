"""What the screens show of this game: the track, the roster's columns, the declarations and the checklist."""

from collections.abc import Iterator, Sequence
from typing import Literal

from teban_engine.fight.character import Character
from teban_engine.fight.display import Board, Cell, Gauge, Offer, Row
from teban_engine.fight.events import Event, Harmed, Rolled, Told
from teban_engine.fight.state import State
from teban_engine.rules.vampire import beast, blood, costs, pools, sheet, wounds
from teban_engine.wording.message import Mention, Message, message

COLUMNS = ("init", "penalty", "blood", "willpower", "actions")
_MARKS: dict[str, Literal["light", "normal", "grave"]] = {"aggravated": "grave", "lethal": "normal", "bashing": "light"}


def gauge(character: Character) -> Gauge:
    marks = tuple(mark for type, mark in _MARKS.items() for _ in range(character.meter(type)))
    return Gauge(0 if character.has("dead") else sheet.BOXES - len(marks), sheet.BOXES, marks)


def numbers(state: State, character: Character) -> dict[str, object]:
    shown: dict[str, object] = {key: character.meter(key) for key in (*sheet.DAMAGE_TYPES, "blood", "willpower")}
    return shown | {
        "penalty": pools.penalty(state, character),
        "kind": sheet.kind(character),
        "tasks": _tasks(character),
    }


def cells(state: State, character: Character) -> list[Cell]:
    who = character.id
    acts = state.round and not sheet.helpless(character)
    left = costs.actions_left(state, who) if acts else []
    extra = sum(slot.owner == who and not slot.used for slot in state.slots if slot.phase == "celerity") if acts else 0
    actions = message("show.actions-" + ("-".join(left) or "none"), extra=f"+{extra}" if extra else "")
    points, pool = character.meter("blood"), sheet.vitae(character).pool
    return [
        Cell("init", str(state.tally(who, "init") or "")),
        Cell("penalty", str(pools.penalty(state, character))),
        Cell("blood", "-" if sheet.kind(character) == "mortal" and points == pool else f"{points}/{pool}"),
        Cell("willpower", f"{character.meter('willpower')}/{character.stats['willpower']}"),
        Cell("actions", actions if acts else ""),
    ]


def remarks(state: State, character: Character) -> list[Cell]:
    lines = [Cell("kind", message("show.kind", kind=sheet.kind(character), per_turn=sheet.vitae(character).per_turn))]
    if sheet.marked(character):
        lines.append(
            Cell("health", message("show.marks", **{type: character.meter(type) for type in sheet.DAMAGE_TYPES}))
        )
    for trait, field in sheet.specialties(character).items():
        lines.append(Cell("specialty", message("show.specialty", trait=trait, field=field)))
    for task, progress in _tasks(character).items():
        goal = character.meter(f"goal:{task}")
        lines.append(Cell("tasks", message("show.task", task=task, progress=progress, goal=goal)))
    if character.has("torpor") and not character.has("dead"):
        length, unit = wounds.torpor_length(character)
        lines.append(Cell("humanity", message("show.torpor", length=length, unit=unit)))
    return lines


def board(state: State, cast: Sequence[Character]) -> Board:
    if state.phase == "resolve":
        rows = (Row(c.id, tuple(_to_resolve(state, c)), _after_the_turn(c)) for c in cast if not c.has("dead"))
        return Board(message("show.checklist"), tuple(row for row in rows if row.text))
    able = [character for character in cast if not sheet.helpless(character)]
    rows = (Row(c.id, tuple(_budget(state, c)), tuple(_reflexes(c))) for c in able)
    return Board(message("show.declarations"), tuple(rows))


def follow_ups(state: State, events: Sequence[Event]) -> list[Offer]:
    offers = (_follow_up(state, event) for event in events)
    return list({offer.line: offer for offer in offers if offer}.values())


def _follow_up(state: State, event: Event) -> Offer | None:
    if isinstance(event, Rolled) and event.outcome.grade == "botch":
        return Offer("y", message("show.offer-botch", who=event.who), "note", needs_more=True)
    if isinstance(event, Harmed) and event.cause:
        return _offer_fear(state, event.who, "direct-sun" if event.cause == "sunlight" else "being-burned")
    if isinstance(event, Told) and isinstance(who := event.message.facts.get("who"), Mention):
        if event.message.key == "log.set-alight":
            return _offer_fear(state, who, "being-burned")
        if event.message.key == "log.drains" and (killer := state.characters.get(who.id)):
            return Offer("y", message("show.offer-degeneration", who=who), f"degenerate #{killer.handle}")
    return None


def _offer_fear(state: State, who: Mention, preset: str) -> Offer | None:
    character = state.characters.get(who.id)
    if character is None or sheet.kind(character) != "vampire":
        return None
    if sheet.helpless(character) or character.has("fleeing") or pools.is_frenzied(character):
        return None
    return Offer("y", message("show.offer-fear", who=who), f"fear #{character.handle} diff={preset}")


def _tasks(character: Character) -> dict[str, int]:
    return {key.removeprefix("task:"): value for key, value in character.meters.items() if key.startswith("task:")}


def _budget(state: State, character: Character) -> Iterator[Message]:
    who, limit = character.id, sheet.vitae(character).per_turn
    if limit:
        yield message("show.blood-budget", blood=character.meter("blood"), spent=state.tally(who, "blood"), limit=limit)
    yield message("show.will-budget", points=character.meter("willpower"), spent=state.tally(who, "willpower"))
    for effect in character.effects:
        if effect.label == "celerity":
            yield message("show.celerity", actions=effect.count)
        elif effect.label == "boost":
            yield message("show.boost", trait=effect.on, dots=effect.mod)
        elif effect.rounds == 1:
            yield message("show.label", label=effect.label)


def _reflexes(character: Character) -> Iterator[Offer]:
    """What this character could ever declare. Whether the turn's limits still allow it is for the command to say."""
    who = f"#{character.handle}"
    if sheet.vitae(character).per_turn:
        if actions := sheet.rating(character, "celerity"):
            yield Offer("c", message("show.offer-celerity", actions=actions), f"celerity {who}")
        for key, trait in zip("sdt", blood.PHYSICAL, strict=True):
            yield Offer(key, message("show.offer-boost", trait=trait), f"boost {who} {trait}")
    for key, (use, label) in zip("wfm", beast.WILLPOWER_USES.items(), strict=True):
        if use != "beast" or sheet.kind(character) != "mortal":
            yield Offer(key, message("show.offer-willpower", label=label), f"willpower {who} {use}")


def _to_resolve(state: State, character: Character) -> Iterator[Message]:
    if fire := character.effect("burning"):
        yield message("show.burning", levels=fire.count)
    if penalty := pools.penalty(state, character):
        yield message("show.penalty", penalty=penalty)
    for effect in character.effects:
        if effect.rounds == 1 and effect.label == "boost":
            yield message("show.boost-ends", trait=effect.on, dots=effect.mod)
        elif effect.rounds == 1:
            yield message("show.ends", label=effect.label)
        elif effect.label in ("frenzy", "fleeing", "held"):
            yield message("show.label", label=effect.label)


def _after_the_turn(character: Character) -> tuple[Offer, ...]:
    keys = {"burning": "p", "frenzy": "f", "fleeing": "r"}
    return tuple(
        Offer(key, message("show.offer-clear", label=label), f"clear #{character.handle} {label}")
        for label, key in keys.items()
        if character.has(label)
    )
