"""The rule set, as the core sees it."""

from teban_engine.fight.game import Armoury, Display, Game, Sheets, Turns
from teban_engine.rules.cthulhu import (
    actions,
    attack,
    checks,
    display,
    growth,
    sanity,
    sheet,
    tables,
    turn,
    weapons,
    wounds,
)

_STAGES = {
    "hit": ("critical", "split"),
    "defend": ("via", "dodge", "parry", "cover", "reach", "counter"),
    "damage": ("hits",),
    "wounds": ("shock", "maim", "luck", "poison", "drain"),
}
_OTHER_QUESTIONS = (
    "roll", "tie", "wary", "hold", "breath", "stun", "wake", "heal", "loss", "idea", "duration", "pow", "gain",
)  # fmt: skip
_STAGE_OF = {question: stage for stage, questions in _STAGES.items() for question in questions}

GAME = Game(
    id="cthulhu",
    folder=tables.FOLDER,
    commands=[
        command for module in (attack, wounds, actions, turn, checks, sanity, growth) for command in module.command
    ],
    house_rules={
        "parries": ("1", "any"),
        "doubling": ("stack", "once"),
        "bind": ("landed", "undefended"),
        "bind-damage": ("winner", "wielder"),
    },
    questions=("hit", "defend", "damage", *_STAGE_OF, *_OTHER_QUESTIONS),
    joining_questions=("tie",),
    conditions=(
        *sheet.HELPLESS,
        "prone",
        "stunned",
        "held",
        "choking",
        "exposed",
        "dying",
        "maimed",
        "wary",
        "temporary-insanity",
        "indefinite-insanity",
        "lost",
    ),
    modifiable=("damage", "soak", "difficulty"),
    sheets=Sheets(
        fields=sheet.fields,
        main_fields=("str", "con", "pow", "dex", "siz", "int", "hp", "armor", "dodge", "fist"),
        own_skill=sheet.VALUE,
        edit=sheet.edit,
        values=sheet.values,
        stats=sheet.stats,
        is_down=lambda character: sheet.helpless(character) is not None,
    ),
    armoury=Armoury(weapons.FIELDS, tables.catalogue, lambda character: weapons.UNARMED, weapons.make),
    turns=Turns(
        turn.PHASES, turn.open_round, turn.open_slot, turn.can_use, turn.join_round, growth.end_scene, turn.swap_ties
    ),
    display=Display(
        pipeline=tuple(_STAGES),
        stage_of=_STAGE_OF,
        health_keys=("hp", "max-hp"),
        columns=display.COLUMNS,
        gauge=display.gauge,
        numbers=display.numbers,
        cells=display.cells,
        remarks=display.remarks,
        board=display.board,
        follow_ups=display.follow_ups,
        attack_flags=display.attack_flags,
        alerts=display.alerts,
    ),
)
