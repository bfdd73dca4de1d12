"""The migration from format 1. It is applied to each line as it is read, so the file is never rewritten."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec import Raw, convert
from msgspec.json import Decoder
from msgspec.structs import replace

from teban_engine import limits
from teban_engine.dice.pool import Pool
from teban_engine.dice.throw import Fall, Outcome
from teban_engine.dice.total import Total
from teban_engine.fight import events
from teban_engine.fight.answers import FREE_DICE, NOBODY, Answer, Chosen, Thrown, advances
from teban_engine.fight.character import Character, Effect, Weapon
from teban_engine.fight.events import CharacterEvent, Event, evolve
from teban_engine.fight.state import Series, Slot, State
from teban_engine.fight.terms import Condition, Meter, Modifiable, Tally
from teban_engine.games.contract import Game
from teban_engine.journal import format1_lines as old
from teban_engine.journal.lines import Input
from teban_engine.wording.message import Refusal

_ALL_REQUESTS = limits.COMBATANTS * limits.REQUESTS
_decode_input, _decode_state = Decoder(old.Input).decode, Decoder(old.State).decode


class Migration:
    def __init__(self, game: Game, fight_id: str) -> None:
        if game.format1 is None:
            raise Refusal("game-lacks", game=game.id, part="format1")
        self._own, self._conditions, self._fight_id = game.format1(), set(game.terms.conditions), fight_id

    def input(self, written: bytes) -> Input:
        line = _decode_input(written)
        return Input(
            step=line.step,
            public_step=line.public_step,
            parent=line.parent,
            time=line.time,
            line=line.line,
            verb=line.verb,
            round=line.round,
            seat=line.seat,
            action=line.action,
            aside=line.aside,
            secret=line.secret,
            answers=_named(line.answers, line.events),
            events=list(self._events(line.events)),
            questions=(line.question,) if line.question else (),
            # Format 1 did not say who left an answer. The seat that gave this input is the likeliest.
            ahead=advances(line.ahead, line.seat.id if line.seat else None),
            checkpoint=line.checkpoint,
        )

    def checkpoint(self, written: Raw) -> State:
        return self._state(_decode_state(written))

    def _events(self, saved: Sequence[old.Event]) -> Iterator[Event]:
        announced = 0
        for event in saved:
            if isinstance(event, events.Told):
                facts = event.message.facts
                if event.message.key == "log.wounded":
                    announced = next((fact for fact in facts.values() if isinstance(fact, int)), 0)
                confidant = facts.pop("confidant", None)
                yield replace(event, confidant=confidant) if confidant else event
            elif isinstance(event, events.Harmed):
                yield replace(event, dealt=announced)
            else:
                yield self._event(event)

    def _event(self, event: old.Event) -> Event:
        match event:
            case old.MeterSet():
                return self._meter(event.who, event.key, event.value)
            case old.TraitSet():
                return self._trait(event.who, event.key, event.value)
            case old.WeaponSet():
                return events.WeaponSet(event.who, self._weapon(event.weapon))
            case old.EffectsSet():
                return events.EffectsSet(event.who, tuple(map(self._effect, event.effects)))
            case old.Joined():
                return events.Joined(self._character(event.character))
            case old.SlotsSet():
                return events.SlotsSet(self._slots(event.slots))
            case old.Tallied():
                return _tally(event.who, event.name, event.value)
            case old.Counted():
                return self._counter(event.key, event.value)
            case old.Remembered():
                return self._memo(event.key, event.value)
            case old.RequestsSet():
                return events.RequestsSpliced(0, _ALL_REQUESTS, event.requests)
            case old.Withdrawn():
                return events.Withdrawn(self._state(event.earlier), event.cast)
        return event

    def _state(self, saved: old.State) -> State:
        state = State(
            characters={who: self._character(character) for who, character in saved.characters.items()},
            round=saved.round,
            slots=self._slots(saved.slots),
            passed=self._slots(saved.passed),
            house_rules=saved.house_rules,
            last=saved.last,
            last_public=saved.last_public,
            requests=saved.requests,
            title=saved.title,
        )
        for key, value in saved.tallies.items():
            who, _, name = key.partition(":")
            _tally(int(who), name, value).apply(state)
        evolve(state, (self._counter(key, value) for key, value in saved.counters.items()))
        evolve(state, (self._memo(key, text) for key, text in saved.memos.items()))
        return state

    def _character(self, saved: old.Character) -> Character:
        who = saved.id
        character = Character(
            who,
            saved.name,
            saved.handle,
            saved.side,
            saved.hidden,
            identity=f"{self._fight_id}.{who}",
            revealed=saved.revealed,
            stats=saved.stats,
            meters={Meter(key): value for key, value in saved.meters.items() if ":" not in key},
            traits=self._own.blank_traits,
            weapons={id: self._weapon(weapon) for id, weapon in saved.weapons.items()},
            effects=tuple(map(self._effect, saved.effects)),
            records=saved.records,
        )
        changes: list[Event] = [self._meter(who, key, value) for key, value in saved.meters.items() if ":" in key]
        changes += (self._trait(who, key, text) for key, text in saved.traits.items())
        for change in changes:
            assert isinstance(change, CharacterEvent)
            character = change.change(character)
        return character

    def _meter(self, who: int, key: str, value: int) -> Event:
        return self._own.meter(who, key, value) if ":" in key else events.MeterSet(who, Meter(key), value)

    def _trait(self, who: int, key: str, text: str) -> Event:
        return events.DiceSet(who, text == "hand") if key == "dice" else self._own.trait(who, key, text)

    def _weapon(self, saved: old.Weapon) -> Weapon:
        values = {key: value == "yes" if value in ("yes", "no") else value for key, value in saved.profile.items()}
        made = self._own.weapon(saved.id, values)
        return replace(made, state=saved.state, ammo=saved.ammo, durability=saved.durability)

    def _effect(self, saved: old.Effect) -> Effect:
        """A label of the GM's that was spelt like a condition worked as that condition, and so it still does."""
        effect = Effect(None, saved.mod, Modifiable(saved.on), saved.rounds, saved.until, saved.other)
        if saved.custom:
            effect = replace(effect, source="gm")
        if saved.label not in self._conditions:
            return replace(effect, text=saved.label)
        condition = Condition(saved.label)
        return replace(effect, condition=condition, detail=self._own.detail(condition, saved.count, saved.detail))

    def _slots(self, saved: Sequence[old.Slot]) -> tuple[Slot, ...]:
        return tuple(Slot(s.phase, s.owner, self._own.rank(s.rank), s.delayed, s.opened, s.used) for s in saved)

    def _counter(self, key: str, number: int) -> Event:
        series, _, stem = key.partition(":")
        if series in ("copy", "seen-copy"):
            return events.CopiesNumbered(stem, number, seen=series == "seen-copy")
        if key in get_args(Series):
            return events.Numbered(convert(key, Series), number)
        return events.Remembered(self._own.memo(key, number))

    def _memo(self, key: str, text: str) -> Event:
        if key.startswith("log:"):
            return events.LogCounted(int(key.removeprefix("log:")))
        return events.Remembered(self._own.memo(key, text))


def _tally(who: int, name: str, value: int) -> Event:
    _, colon, weapon = name.partition(":")
    return events.WeaponUsed(who, weapon, value) if colon else events.Tallied(who, Tally(name), value)


def _named(answers: Sequence[Outcome | str], saved: Sequence[old.Event]) -> list[Answer]:
    """Each roll left an event that names it. Free dice left none, and always came first."""
    rolls = [event.roll for event in saved if isinstance(event, events.Rolled) and event.roll.dice.count]
    named: list[Answer] = []
    for answer in reversed(answers):
        if isinstance(answer, str):
            named.append(Chosen("", NOBODY, answer))
        elif not rolls:
            named.append(Thrown(FREE_DICE, NOBODY, Fall((answer.value,))))
        else:
            roll = rolls.pop()
            named.append(Thrown(roll.name, roll.who, _fall(answer, roll.dice)))
    return named[::-1]


def _fall(outcome: Outcome, dice: object) -> Fall:
    if isinstance(dice, Pool) and not outcome.faces:
        return Fall(called=outcome.value - dice.automatic, botched=outcome.grade == "botch")
    if isinstance(dice, Total) and not outcome.faces:
        return Fall(called=outcome.value - dice.flat)
    return Fall(outcome.faces)
