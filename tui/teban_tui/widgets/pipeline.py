"""An action step by step: its stages, each roll with how it was made, and health before and after."""

from teban_engine.views.action import ActionView
from teban_engine.views.fight import View
from teban_engine.views.story import Sentence
from teban_engine.wording.lexicon import Lexicon
from teban_tui.widgets.health import health
from teban_tui.widgets.lines import Line, cell, joined, width_of, wrap
from teban_tui.widgets.roster import conditions

_LABEL = 14


class Pipeline:
    def __init__(self, action: ActionView) -> None:
        self._before, self.view, self.sentences, self._targets = action
        display = self.view.game.display
        self._stages = (*display.action_stages, *display.damage_stages)

    def stage_of(self, question: str | None) -> str | None:
        display = self.view.game.display
        stage = display.stage_of.get(question or "", question)
        return stage if stage in self._stages else None

    @property
    def stage(self) -> str | None:
        """The stage that is open, or else the last that was reached."""
        if self.view.question_name:
            return self.stage_of(self.view.question_name)
        return next(filter(None, (self.stage_of(sentence.roll) for sentence in reversed(self.sentences))), None)

    @property
    def is_at_damage(self) -> bool:
        return self.stage in self.view.game.display.damage_stages

    @property
    def times_asked(self) -> int:
        """How often the open question has already been rolled by its owner, as for the hits of a volley."""
        view = self.view
        return sum(
            s.roll == view.question_name and s.who is not None and s.who.id == view.asked for s in self.sentences
        )

    def stages(self) -> Line:
        """Such as `✓ Hit › [Defence] › Damage › Soak`."""
        if self.stage is None:
            return []
        words, stages = self.view.words, self._stages
        reached, is_open = stages.index(self.stage), self.view.question_name is not None

        def shown(place: int, stage: str) -> Line:
            if place == reached and is_open:
                return [(f"[{words.name(stage)}]", "key")]
            return [(f"✓ {words.name(stage)}", "good")] if place <= reached else [(words.name(stage), "dim")]

        return [(" ", ""), *joined((shown(*each) for each in enumerate(stages)), ("  ›  ", "faint"))]

    def steps(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for sentence in self.sentences:
            if sentence.roll:
                lines += _roll(sentence, self.view.words, width)
            else:
                leads = not lines or sentence.tone == "lead"
                tone = "strong" if leads and sentence.tone in ("plain", "lead") else sentence.tone
                lines += wrap([(" " * (1 if leads else _LABEL + 2), ""), (sentence.text, tone)], width - 1, _LABEL + 2)
        return lines

    def outcome(self) -> list[Line]:
        """The health of those who are aimed at or hurt."""
        view, known_before = self.view, set(self._before.ids)
        named = {sentence.who.id for sentence in self.sentences if sentence.who} & known_before & set(view.ids)
        hurt = {who for who in named if view.character(who).gauge != self._before.character(who).gauge}
        return [self._change(view, who) for who in view.ids if who in known_before and who in hurt | self._targets]

    def _change(self, view: View, who: int) -> Line:
        character = view.character(who)
        before, after = health(self._before.character(who), view.words), health(character, view.words)
        line: Line = [(" ", ""), cell(character.name, _LABEL + 1, character.side), *before]
        if after != before:
            line += [("  →  ", "dim"), *after]
        old, new = self._before.character(who).cells, character.cells
        changes = [
            [(f"{view.words.name(key)} {old[key]} → {new[key]}", "warn")]
            for key in view.game.display.health_keys
            if key in old and key in new and old[key] != new[key]
        ]
        return [*line, ("  ", ""), *joined([*changes, *conditions(view, character)], ("  ", ""))]


def _roll(sentence: Sentence, words: Lexicon, width: int) -> list[Line]:
    tone = "strong" if sentence.tone == "plain" else sentence.tone
    label: Line = [(" ", ""), cell(words.name(sentence.roll), _LABEL + 1, "accent")]
    who = f"{sentence.who.name}  " if sentence.who else ""
    faces = f"  [{sentence.faces}]" if sentence.faces else ""
    line = [*label, (who, "dim"), (sentence.wanted + faces, ""), (" → ", "dim"), (sentence.result, tone)]
    if not sentence.origin:
        return wrap(line, width - 1, _LABEL + 2)
    origin = (f"  {sentence.origin}", "dim")
    if width_of([*line, origin]) < width:
        return [[*line, origin]]
    below = wrap([(" " * _LABEL, ""), origin], width - 1, _LABEL + 2)
    return [*wrap(line, width - 1, _LABEL + 2), *below]
