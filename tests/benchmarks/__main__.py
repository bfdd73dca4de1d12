"""`make bench`, or `make bench ONLY="odds dice"`. Prints a Markdown table."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

names = sys.argv[1:] or sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))
print("| What | teban | Against | It | teban ÷ it |\n|---|--:|---|--:|--:|")
with tempfile.TemporaryDirectory() as folder:
    os.environ |= {"TEBAN_DATA": f"{folder}/data", "TEBAN_SAVES": f"{folder}/saves", "LC_ALL": "C.UTF-8"}
    for name in names:
        for what, ours, peer, unit, against in import_module(f"benchmarks.bench_{name}").run(Path(folder)):
            compared = " | " if peer is None else f"{peer:,.4g} {unit} | {ours / peer:.3g}"
            print(f"| {what} | {ours:,.4g} {unit} | {against} | {compared} |", flush=True)
