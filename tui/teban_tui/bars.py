"""Bar charts as styled lines, for a screen or for standard output."""

from collections.abc import Sequence

from rich.cells import cell_len

from teban_engine.analysis.charts import Chart, percent
from teban_engine.wording.typed import printable
from teban_tui.widgets.lines import Line, cell

_FIGURE = len(">99.9%")


def bar(share: float, width: int) -> str:
    """What is too little for a cell still leaves a mark."""
    return "█" * round(share * width) or "▏" * (share > 0)


def chart_lines(charts: Sequence[Chart], width: int) -> list[Line]:
    """All the bars share a scale, on which a full one is certainty."""
    bars = [each for chart in charts for each in chart.bars]
    labels = min(max(cell_len(each.label) for each in bars), width * 2 // 5)
    remarks = max(len(each.remark) for each in bars)
    room = max(width - labels - _FIGURE - remarks - 7, 1)
    lines: list[Line] = []
    for chart in charts:
        lines.append([(" " + chart.title, "strong")])
        for label, chance, remark in chart.bars:
            figures = [("   ", ""), cell(printable(label), labels), cell(percent(chance), _FIGURE + 1, right=True)]
            lines.append([*figures, (" ", ""), cell(bar(chance, room), room, "accent"), (" " + remark, "dim")])
    return lines
