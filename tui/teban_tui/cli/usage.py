"""Wrong usage as one plain sentence, in the user's language."""

import re
from argparse import Action, ArgumentParser, HelpFormatter
from functools import partial
from typing import Any, NoReturn

from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Message, message

# argparse reports only in finished English sentences.
_COMPLAINTS = {
    "cli.usage-missing": r"the following arguments are required: (?P<what>.+)",
    "cli.usage-unknown": r"unrecognized arguments: (?P<what>.+)",
    "cli.usage-no-value": r"argument (?P<what>\S+): expected .*",
    "cli.usage-sentence": r"argument \S+: (?P<text>.*[.?。])",  # teban's own checks give a whole sentence.
    "cli.usage-bad-value": r"argument (?P<what>\S+): invalid \w+ value: '?(?P<text>.*?)'?",
}


class Parser(ArgumentParser):
    def __init__(self, *, words: Lexicon, **options: Any) -> None:
        # Each added argument makes a formatter, and one without a width imports three compression libraries to get it.
        super().__init__(**options, formatter_class=partial(HelpFormatter, width=80))
        self._words = words

    def format_help(self) -> str:
        self.formatter_class = HelpFormatter
        return super().format_help()

    def error(self, complaint: str) -> NoReturn:
        for key, pattern in _COMPLAINTS.items():
            if match := re.fullmatch(pattern, complaint):
                self._refuse(message(key, program=self.prog, **match.groupdict()))
        self._refuse(message("cli.usage-other", program=self.prog, what=complaint))

    def _check_value(self, action: Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            kind = "command" if action.dest == "subcommand" else "word"
            self._refuse(self._words.unknown(str(value), list(action.choices), kind).message)

    def _refuse(self, why: Message) -> NoReturn:
        self.exit(2, self._words.say(why) + "\n")
