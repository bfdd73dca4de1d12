"""Every screen's keys, for the reference page and for checking a user's bindings."""

from textual.keys import Keys

from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_tui.screens import (
    board,
    form,
    house_rules,
    initiative,
    menu,
    paste,
    question,
    replay,
    sheet,
    simulation,
    start,
    text,
)
from teban_tui.screens.page import EVERYWHERE, Page
from teban_tui.settings import Settings

SCREENS: dict[str, type[Page]] = {
    "Start": start.StartScreen,
    "Initiative": initiative.InitiativeScreen,
    "Menu and palette": menu.MenuScreen,
    "Forms": form.FormScreen,
    "Action and Damage": question.ActionScreen,
    "Sheet": sheet.SheetScreen,
    "A pasted sheet": paste.PasteScreen,
    "Declarations and growth": board.BoardScreen,
    "House rules": house_rules.HouseRulesScreen,
    "Replay": replay.ReplayScreen,
    "Text to copy": text.CopyScreen,
    "Simulation": simulation.SimulationScreen,
}


def check_bindings(settings: Settings, words: Lexicon) -> None:
    screens = [(*screen.KEYS, *EVERYWHERE) for screen in SCREENS.values()]
    actions = {key.action for keys in screens for key in keys}
    named_keys = {key.value for key in Keys}
    for action in settings.keys:
        if action not in actions:
            raise words.unknown(action, actions, "key")
    for keys in screens:
        for rebound in (key for key in keys if key.action in settings.keys):
            for name in rebound.bound(settings):
                if len(name) != 1 and name not in named_keys:
                    raise Refusal("ui.not-a-key", name=name, action=rebound.action)
                rivals = [key.action for key in keys if key.action != rebound.action and name in key.bound(settings)]
                if rivals and name not in rebound.usual.split():
                    raise Refusal("ui.key-taken", name=name, action=rebound.action, rival=rivals[0])
