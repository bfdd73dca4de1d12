"""The rule set, as the core sees it."""

from teban_engine.fight.game import Armoury, Display, Game, Sheets, Turns
from teban_engine.rules.vampire import (
    attack,
    beast,
    blood,
    checks,
    display,
    grapple,
    handling,
    sheet,
    tables,
    turn,
    weapons,
    wounds,
)

GAME = Game(
    id="vampire",
    folder=tables.FOLDER,
    commands=[
        command
        for module in (attack, handling, grapple, turn, blood, checks, beast, wounds)
        for command in module.command
    ],
    house_rules={
        "reroll-ones": ("ignore", "cancel"),
        "halve": ("first", "last"),
        "damage-ones": ("cancel", "ignore"),
        "spray": ("dice", "successes"),
        "wounds": ("now", "resolve"),
        "beast-successes": ("1", "5"),
    },
    questions=("roll", "init", "hit", "defend", "guard", "dodge", "parry", "damage", "soak"),
    joining_questions=("init",),
    conditions=(*sheet.HELPLESS, "frenzy", "fleeing", "held", "bound"),
    modifiable=("difficulty", "damage", "soak", "init"),
    sheets=Sheets(
        fields=sheet.fields,
        main_fields=("kind", "strength", "dexterity", "stamina", "wits", "brawl", "melee", "firearms", "dodge"),
        own_skill=sheet.RATING,
        edit=sheet.edit,
        values=sheet.values,
        stats=sheet.stats,
        is_down=lambda character: sheet.helpless(character) is not None,
    ),
    armoury=Armoury(weapons.FIELDS, tables.catalogue, weapons.innate, weapons.make),
    turns=Turns(turn.PHASES, turn.open_round, turn.open_slot, turn.can_use, turn.join_round, beast.calm_everyone),
    display=Display(
        pipeline=("hit", "defend", "damage", "soak"),
        stage_of={"guard": "defend", "dodge": "defend", "parry": "defend"},
        health_keys=("health", *sheet.DAMAGE_TYPES, "penalty"),
        columns=display.COLUMNS,
        gauge=display.gauge,
        numbers=display.numbers,
        cells=display.cells,
        remarks=display.remarks,
        board=display.board,
        board_phases=("declare", "resolve"),
        follow_ups=display.follow_ups,
    ),
)
