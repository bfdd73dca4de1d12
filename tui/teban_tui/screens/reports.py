"""Showing what a query command answers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from teban_engine.commands.declare import Report
from teban_engine.commands.parser import read_verb
from teban_tui.screens.page import Page
from teban_tui.screens.text import TextScreen

if TYPE_CHECKING:
    from teban_tui.app import Teban


def report_screen(teban: Teban, line: str, report: Report) -> Page:
    assert teban.desk is not None
    session = teban.desk.session
    command, rest = read_verb(line, session.scope())
    if command.verb == "odds":
        from teban_tui.screens.odds import OddsScreen

        return OddsScreen(session, rest)
    if command.verb == "export" and not (isinstance(report.data, dict) and "file" in report.data):
        return TextScreen.copied(teban, report.text)
    return TextScreen(teban.words.name(command.verb), report.text)
