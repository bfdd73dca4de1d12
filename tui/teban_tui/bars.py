"""Bar charts as lines of plain text."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from teban_engine.analysis.charts import Chart, percent

_EIGHTHS = " ▏▎▍▌▋▊▉"
_WIDEST_LABEL = 30
_FIGURE = len(">99.9%")


def bar(share: float, width: int) -> str:
    whole, eighths = divmod(round(share * width * 8), 8)
    return ("█" * whole + _EIGHTHS[eighths])[:width].ljust(width)


def chart_lines(charts: Sequence[Chart], width: int) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is a title. All the bars share a scale, on which a full one is certainty."""
    bars = [each for chart in charts for each in chart.bars]
    labels = min(max((cell_len(each.label) for each in bars), default=0), _WIDEST_LABEL)
    remarks = max((len(each.remark) + 2 for each in bars if each.remark), default=0)
    room = max(width - labels - remarks - _FIGURE - 5, 4)
    for chart in charts:
        yield chart.title, True
        for label, chance, remark in chart.bars:
            row = f"  {set_cell_size(label, labels)} {percent(chance):>{_FIGURE}} {bar(chance, room)}  {remark}"
            yield row.rstrip(), False
