import sys

from teban_tui.cli import run_program

sys.exit(run_program())
