import sys

from teban_tui.cli import main

sys.exit(main())
