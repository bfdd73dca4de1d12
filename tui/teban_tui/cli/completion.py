"""`teban completion`: a script that teaches a shell teban's subcommands, options and saved fights."""

from argparse import ArgumentParser, Namespace

import shtab

from teban_engine.files.folders import saves_folder
from teban_engine.session.listing import fights_in
from teban_engine.wording.lexicon import Lexicon

_FIGHTS = {
    "bash": '_teban_fights() { teban completion fights | while read -r f; do [[ $f == "$1"* ]] && echo "$f"; done; '
    'compgen -f -- "$1"; }',
    "zsh": '_teban_fights() { compadd -- ${(f)"$(teban completion fights)"}; _files; }',
}


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    parser.add_argument("shell", choices=[*shtab.SUPPORTED_SHELLS, "fights"], help=words.text("cli.shell"))


def run(args: Namespace, words: Lexicon) -> int:
    if args.shell == "fights":
        print(*(path.stem for path in fights_in(saves_folder())), sep="\n")
    else:
        print(shtab.complete(args.whole_parser(), args.shell, preamble=_FIGHTS.get(args.shell, "")))
    return 0
