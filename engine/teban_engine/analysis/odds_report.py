"""Odds for programs and for people."""

from teban_engine.analysis.charts import Bar, Chart, histogram, percent
from teban_engine.analysis.odds import Odds
from teban_engine.wording.lexicon import Lexicon

_GRADES = ("critical", "special", "success", "partial", "failure", "fumble", "botch")


def data(odds: Odds, name: str) -> dict[str, object]:
    extra = {
        "target": name,
        "results": _tidy_all(odds.results),
        "successes": _tidy_all(odds.successes),
        "trials": odds.trials,
    }
    return {
        "exact": odds.exact,
        "harm": _tidy_all(odds.harm),
        "conditions": _tidy_all(odds.conditions),
        "hurt": _tidy(odds.hurt),
        "mean": _tidy(odds.mean),
        "down": _tidy(odds.down),
        **{key: value for key, value in extra.items() if value},
    }


def headline(odds: Odds, name: str, words: Lexicon) -> str:
    basis = words.text("odds.exact") if odds.exact else words.text("odds.estimated", trials=odds.trials)
    if odds.results and not odds.hurt:
        return words.text("odds.check", basis=basis)
    figures = {"hurt": percent(odds.hurt), "mean": f"{odds.mean:.2f}", "down": percent(odds.down)}
    return words.text("odds.blow", who=name, basis=basis, **figures)


def charts(odds: Odds, words: Lexicon) -> list[Chart]:
    drawn = {
        "results": [Bar(words.name(grade), odds.results[grade]) for grade in _GRADES if grade in odds.results],
        "successes": histogram(odds.successes),
        "harm": histogram(odds.harm) if odds.hurt or not odds.results else [],
        "conditions": [Bar(words.name(label), chance) for label, chance in odds.conditions.items()],
    }
    return [Chart(words.text(f"odds.{title}"), bars) for title, bars in drawn.items() if bars]


def text(odds: Odds, name: str, words: Lexicon) -> str:
    lines = [headline(odds, name, words)]
    for title, bars in charts(odds, words):
        listed = words.text("common.comma").join(f"{bar.label}: {percent(bar.chance)}" for bar in bars)
        lines.append(f"  {title} — {listed}")
    return "\n".join(lines)


def _tidy(number: float) -> float:
    """Without the noise of floating point, so that 0.41 is not 0.41000000000000003."""
    return float(f"{number:.13g}")


def _tidy_all(chances: dict[int, float] | dict[str, float]) -> dict[str, float]:
    return {str(key): _tidy(chance) for key, chance in chances.items()}
