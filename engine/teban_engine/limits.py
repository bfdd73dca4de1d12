"""The general limits on input; docs/limits.md lists them all. Past one, teban refuses at once and writes nothing."""

COMBATANTS = 200
DICE = 1_000
DICE_IN_AN_INPUT = 20_000
SIDES = 100_000
NESTING = 32
REPEATS = 100
NUMBER = 9_999
NAME_LENGTH = 60
LINE_LENGTH = 4_000
SHEET_ENTRIES = 300  # each of stats, weapons and effects, for one character
REQUESTS = 5  # waiting for the GM, from one seat
SHEET_BYTES = 1_000_000
CHAT_LOG_BYTES = 20_000_000
FIGHT_BYTES = 400_000_000
