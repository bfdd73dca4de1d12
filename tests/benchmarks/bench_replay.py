"""A jump in a very long fight against one in a short fight, and the start screen's list."""

import shutil
import subprocess
import sys
from random import Random

from benchmarks import Row, timed, timed_in_turn
from benchmarks.fights import long_fight
from support import GAMES
from teban_engine.journal.history import History
from teban_engine.replay.timeline import Timeline
from teban_engine.session.listing import fights_in, glance
from teban_engine.session.session import Session
from teban_engine.views.as_json import as_json
from teban_tui.language import ui_words

LONG, SHORT = 100_000, 100
PEAK = """
import sys
from pathlib import Path
from teban_engine.session.session import Session
from teban_engine.replay.overview import Overview
from teban_engine.replay.timeline import Timeline
from teban_tui.language import ui_words
from teban_engine.views.as_json import as_json
import teban_tui.screens.replay
timeline = Timeline(Session.open(Path(sys.argv[1]), ui_words("en")))
overview = Overview.whole(timeline)
for step in range(0, timeline.last, 97):
    as_json(timeline.view(step))
print(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
"""


def jumper(path, seat):
    """Each jump starts with empty caches, which would otherwise hold the whole of a short fight."""
    timeline, random = Timeline(Session.open(path, ui_words("en"), seat=seat)), Random(0)
    file, last = timeline.history.file, timeline.last

    def jump():
        timeline.history = History(file)
        as_json(timeline.view(random.randint(1, last)))

    return jump


def run(folder):
    for rules in GAMES:
        long, short = (long_fight(folder, rules, inputs) for inputs in (LONG, SHORT))
        for seat in (None, "spectator"):
            times = timed_in_turn(jumper(long, seat), jumper(short, seat), repeats=301)
            yield Row(f"Jump in {LONG:,} inputs, {rules}, as {seat or 'GM'}", *times, against=f"in {SHORT}")
        session = Session.open(long, ui_words("en"))
        times = timed_in_turn(
            lambda session=session: Timeline(session), lambda long=long: History.open(long), repeats=3
        )
        yield Row(f"Number the steps of {LONG:,} inputs, {rules}", *times, against="reading the file")
        if sys.platform == "linux":
            peak = subprocess.run([sys.executable, "-c", PEAK, long], capture_output=True, check=True).stdout
            yield Row(f"Peak memory replaying {LONG:,} inputs, {rules}", int(peak) / 1024, unit="MB")
    (saves := folder / "thousand").mkdir()
    for number in range(1000):
        shutil.copy(short, saves / f"{number}.jsonl")
    yield Row("List 1,000 fights and glance at 20", timed(lambda: [glance(path) for path in fights_in(saves)[:20]]))
