"""The running log: an action to a paragraph. Only the lines on screen are read from the journal."""

from collections.abc import Iterable

from teban_engine.views.story import Passage
from teban_engine.wording.lexicon import Lexicon
from teban_tui.widgets.lines import Line, rule, styled, width_of, wrap

_BETWEEN = " · "
_INDENT = 3


def log(passages_back: Iterable[Passage], words: Lexicon, width: int, height: int) -> list[Line]:
    """Up to `height` lines, ending with the first of `passages_back`."""
    lines: list[Line] = []
    for passage in passages_back:
        lines[:0] = passage_lines(passage, words, width)
        if len(lines) >= height:
            break
    return lines[-height:] if height > 0 else []


def passage_lines(passage: Passage, words: Lexicon, width: int) -> list[Line]:
    lines: list[Line] = []
    clauses: list[Line] = []
    introduced, subject = False, None

    def end_paragraph() -> None:
        if clauses:
            lines.extend(_run_on([*clauses, *_signature(passage, words)], width - 1))
            clauses.clear()

    for sentence in passage.sentences:
        if sentence.tone == "heading":
            end_paragraph()
            lines.append(rule(width, sentence.text, "heading"))
            introduced = False
            continue
        if sentence.tone == "lead" and any(tone == "lead" for clause in clauses for _, tone in clause):
            end_paragraph()
        subject = sentence.who if sentence.tone == "lead" else subject
        clause: Line = [(sentence.text, sentence.tone)]
        if (
            sentence.roll
            and sentence.who
            and (not introduced or (sentence.roll == "roll" and subject not in (None, sentence.who)))
        ):
            clause = [(f"{sentence.who.name} ", "dim"), *clause]
        if sentence.roll and sentence.tone == "plain":
            clause = styled(clause, "dim")
        if sentence.secret and not clauses:
            clause.insert(0, (f"[{words.name('secret')}] ", "warn"))
        introduced = introduced or not sentence.roll
        clauses.append(clause)
    end_paragraph()
    return lines


def _signature(passage: Passage, words: Lexicon) -> list[Line]:
    if passage.seat is None:
        return []
    if passage.rolled_again:
        return [[(words.text("ui.rolled-again", who=passage.seat.name), "bad")]]
    return [[(f"[{passage.seat.name}]", "dim")]]


def _run_on(clauses: list[Line], width: int) -> list[Line]:
    """Breaking between clauses, and within one only if it is longer than a line."""
    lines = wrap([(" ", ""), *clauses[0]], width, _INDENT)
    room = width - width_of(lines[-1])
    for clause in clauses[1:]:
        if (needed := width_of(clause) + len(_BETWEEN)) <= room:
            lines[-1] += [(_BETWEEN, "faint"), *clause]
            room -= needed
        else:
            lines += wrap([(" " * _INDENT, ""), *clause], width, _INDENT)
            room = width - width_of(lines[-1])
    return lines
