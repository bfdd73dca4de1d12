"""What blood buys, and where it comes from (V24 to V29)."""

from teban_engine.commands.declare import Commands, arg, flag, key, optional
from teban_engine.commands.kinds import WHO, Number, OneOf
from teban_engine.fight import rounds
from teban_engine.fight.character import Effect
from teban_engine.fight.events import Counted, TraitSet
from teban_engine.fight.table import Table
from teban_engine.rules.vampire import costs, sheet, wounds
from teban_engine.rules.vampire.tables import tables
from teban_engine.rules.vampire.wounds import Injury
from teban_engine.wording.message import Refusal

command = Commands()

PHYSICAL = ("strength", "dexterity", "stamina")
AGGRAVATED_HEALING_COST = 5
HIGHEST_BOOST = 10
OVERBOOST_ROUNDS = 3
BLUSH_HUMANITY = 8
_POINTS = Number(1, 99)


@command("heal", "act", arg("who", WHO), optional("amount", _POINTS, into="levels"), flag("aggravated"), access="own")
def heal(table: Table, who: int, levels: int = 1, aggravated: bool = False) -> None:
    character, state = table[who], table.state
    types = ("aggravated",) if aggravated else ("bashing", "lethal")
    levels = min(levels, sum(map(character.meter, types)))
    if not levels:
        raise Refusal("nothing-to-heal", who=character.name)
    if state.round:
        table.require(not aggravated, "needs-a-day")
        table.require(state.phase != "celerity", "only-in-phase", verb="heal", phase="main")
        for action in costs.ACTIONS:
            costs.take_action(table, who, action, instinctive=action == "half")
    costs.spend_blood(table, who, levels * (AGGRAVATED_HEALING_COST if aggravated else 1))
    table.tell("heals-aggravated" if aggravated else "heals", who, levels=levels)
    for type in types:
        closed = min(levels, character.meter(type))
        table.add_to_meter(who, type, -closed)
        levels -= closed
    table.set_effects(who, sheet.with_incapacity(table[who]))


@command(
    "boost", "reflex", arg("who", WHO), arg("trait", OneOf(*PHYSICAL)), optional("amount", _POINTS, into="dots"),
    access="own",
)  # fmt: skip
def boost(table: Table, who: int, trait: str, dots: int = 1) -> None:
    character = table[who]
    boosts = [effect for effect in character.modifiers(trait) if effect.label == "boost"]
    boosted = character.stats[trait] + sum(effect.mod for effect in boosts)
    table.require(boosted + dots <= HIGHEST_BOOST, "boost-limit", trait=trait, most=HIGHEST_BOOST)
    costs.spend_blood(table, who, dots)
    old = next((effect for effect in boosts if effect.rounds is None), Effect("boost"))
    lasting = min(dots, max(sheet.vitae(character).trait_maximum + 1 - character.stats[trait] - old.mod, 0))
    effects = [effect for effect in character.effects if effect is not old]
    if old.mod + lasting:
        effects.append(Effect("boost", old.mod + lasting, trait, until="scene"))
    if dots > lasting:
        effects.append(Effect("boost", dots - lasting, trait, rounds=OVERBOOST_ROUNDS))
    table.set_effects(who, tuple(effects))
    table.tell("boosts", who, trait=trait, dots=dots, rating=boosted + dots)


@command("night", "time")
def night(table: Table) -> None:
    rounds.end_scene(table)
    table.emit(Counted("night", table.state.counters.get("night", 0) + 1))
    table.tell("night")
    for who, character in list(table.state.characters.items()):
        if sheet.kind(character) != "vampire" or character.has("dead"):
            continue
        if character.meter("blood"):
            table.add_to_meter(who, "blood", -1)
        else:
            table.tell("starves", who)
            wounds.hurt(table, Injury(who, "lethal"), 1, soaked=False)


@command("feed", "reflex", arg("who", WHO), arg("amount", _POINTS, into="points"), key("from", WHO, into="prey"))
def feed(table: Table, who: int, points: int, prey: int | None = None) -> None:
    character, limit = table[who], tables().figures.feeding_per_turn
    if prey == who:
        raise Refusal("self-target")
    if sheet.kind(character) == "mortal":
        raise Refusal("only-vampires", who=character.name)
    costs.require_able(table, who)
    drunk = table.state.tally(who, "fed")
    table.require(not table.state.round or drunk + points <= limit, "feeding-limit", limit=limit)
    points = min(points, sheet.vitae(character).pool - character.meter("blood"))
    if prey is not None:
        points = min(points, table[prey].meter("blood"))
    table.add_to_meter(who, "blood", points)
    table.tally(who, "fed", points)
    table.tell("feeds" if prey is None else "feeds-on", who, prey, points=points)
    if prey is not None:
        table.add_to_meter(prey, "blood", -points)
        if sheet.kind(table[prey]) == "mortal" and not (table[prey].meter("blood") or table[prey].has("dead")):
            table.tell("drains", who, prey)
            wounds.die(table, prey)


@command("bond", "reflex", arg("who", WHO), arg("target", WHO))
def bond(table: Table, who: int, target: int) -> None:
    if who == target:
        raise Refusal("self-target")
    table.require(sheet.kind(table[who]) == "vampire", "only-vampires", who=table[who].name)
    table.require(not table[target].has("dead"), "unable", who=table[target].name, condition="dead")
    costs.spend_blood(table, who, 1)
    table.tell("gives-blood", who, target)
    if sheet.kind(table[target]) == "mortal":
        table.emit(TraitSet(target, "kind", "ghoul"))
        table.set_meter(target, "blood", 0)  # a ghoul's pool counts vitae, of which a mortal has none
        table.tell("ghouled", target)
    drinker, tonight = table[target], table.state.counters.get("night", 0) + 1
    table.set_meter(target, "blood", min(drinker.meter("blood") + 1, sheet.vitae(drinker).pool))
    if drinker.meter(f"drank:{who}") != tonight:
        steps, full = drinker.meter(f"bond:{who}") + 1, tables().figures.bond_steps
        table.set_meter(target, f"drank:{who}", tonight)
        table.set_meter(target, f"bond:{who}", min(steps, full))
        table.tell("bond-step", target, who, steps=min(steps, full), full=full)
        if steps >= full:
            table.afflict(target, Effect("bound"))


@command("blush", "reflex", arg("who", WHO), access="own")
def blush(table: Table, who: int) -> None:
    character = table[who]
    table.require(sheet.kind(character) == "vampire", "only-vampires", who=character.name)
    cost = max(BLUSH_HUMANITY - sheet.rating(character, "humanity"), 0)
    costs.spend_blood(table, who, cost)
    table.afflict(who, Effect("blush", until="scene"))
    table.tell("blushes", who, blood=cost)
