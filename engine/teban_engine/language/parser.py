"""From a typed line to an intent, and back. Neither reads a file or changes anything."""

from collections.abc import Mapping

from msgspec.structs import replace

from teban_engine.dice.recognise import is_plainly_dice
from teban_engine.fight.intent import Intent
from teban_engine.language.declare import AnyCommand
from teban_engine.language.reading import SECRET, Reading
from teban_engine.language.scope import Scope
from teban_engine.language.tokens import quote
from teban_engine.wording.message import Refusal

FORCE = "force"
FREE_ROLL = "roll"  # A line that is plainly a dice command is given to this.

CommandsByVerb = Mapping[str, AnyCommand]


def parse(line: str, commands: CommandsByVerb, scope: Scope) -> Intent:
    reading, rest = begin_reading(line, commands, scope)
    reading.take_text(rest)
    return reading.finish()


def begin_reading(line: str, commands: CommandsByVerb, scope: Scope) -> tuple[Reading, str]:
    """Read as far as the verb, and return what is left of the line too."""
    word, rest = _first_word(line)
    while word not in commands and scope.words.find(word, (FORCE,)):
        if not rest:
            raise Refusal("missing", verb=FORCE, param="line")
        scope, line = replace(scope, forced=True), rest
        word, rest = _first_word(line)
    if verb := scope.words.find(word, commands):
        return Reading(commands[verb], scope), rest
    if is_plainly_dice(word):
        return Reading(commands[FREE_ROLL], scope), line
    raise scope.words.unknown(word, [*commands, FORCE], "command")


def spell(intent: Intent, command: AnyCommand, scope: Scope) -> str:
    """The line that means `intent`, for people to read."""
    scope, values = scope.about(command.subject_of(intent)), command.values_in(intent)
    words = [FORCE] if intent.forced else []
    words.append(scope.words.name(command.verb, "verb") if scope.words.language == "ja" else command.verb)
    for param in command.params:
        if (value := values.get(param.keyword)) is None or value is False or value in ("", ()):
            continue
        items = param.kind.write(value, scope)
        listed = ",".join(map(quote, items))
        if param.style in ("rest", "pairs", "bare"):
            words += items
        elif param.style == "flag":
            words.append(param.name)
        elif param.style == "key":
            words.append(f"{param.name}={listed}")
        else:
            words.append(f"x{listed}" if param.style == "copies" else listed)
    words += (f"{name}={quote(text)}" for name, texts in intent.answers.items() for text in texts)
    return " ".join([*words, SECRET] if intent.secret else words)


def recheck(intent: Intent, command: AnyCommand, scope: Scope) -> Intent:
    """An intent from a key or a form, which may have been made before a character left or a weapon was taken."""
    values = command.values_in(intent)
    try:
        scope = replace(scope.about(command.subject_of(intent)), forced=intent.forced)
        for param in command.params:
            if param.keyword not in values:
                if param.required:
                    raise Refusal("missing", verb=command.verb, param=param.name)
            elif param.style not in ("pairs", "flag"):
                param.kind.read_list(param.kind.write(values[param.keyword], scope), scope, param.name)
    except KeyError:
        raise Refusal("stale") from None
    return intent


def _first_word(line: str) -> tuple[str, str]:
    word, *rest = line.split(maxsplit=1) or [""]
    return word, "".join(rest)
