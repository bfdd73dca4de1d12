"""Importing: against typing the same characters in, and against a tenth of the input, to show that time is linear."""

from benchmarks import Row, timed_in_turn
from sheets.samples import SHEETS, STATS, chat_log
from support import Fight

ROLL = ("Aya", "CCB<=60 【目星】 (1D100<=60) ＞ 30 ＞ 成功")


def run(folder):
    fight = Fight(folder / "sheets.jsonl", "cthulhu")
    fight.play("add Aya pc spot-hidden=60")

    def importing(text):
        return lambda: fight.session.preview("import -", pasted=text)

    def party(size):
        return "[" + ",".join(SHEETS["charash"].replace("港 渚", f"PC{number}") for number in range(size)) + "]"

    typed = "add Rei pc dodge=61 fist=0 grapple=110 handgun=45 " + " ".join(f"{stat}={STATS[stat]}" for stat in STATS)
    ours, peer = timed_in_turn(importing(SHEETS["charash"]), lambda: fight.session.preview(typed))
    yield Row("Import a CCFOLIA piece", ours, peer, against="the same by `add`")
    ours, peer = timed_in_turn(importing(party(190)), importing(party(19)), repeats=3)
    yield Row("Import 190 pieces", ours, peer, against="19 pieces")
    ours, peer = timed_in_turn(importing(chat_log(*[ROLL] * 50_000)), importing(chat_log(*[ROLL] * 5_000)), repeats=3)
    yield Row("Import a log of 50,000 rolls", ours, peer, against="5,000 rolls")
