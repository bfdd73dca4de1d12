"""How a line ends: with its number, and a checksum of the whole file so far. Checking one line checks all before it."""

from zlib import crc32

_NUMBER = b',"n":'
_CHECKSUM = b',"crc":"%08x"}\n'
_CHECKSUM_LENGTH = len(_CHECKSUM % 0)


def seal(body: bytes, number: int, checksum: int) -> bytes:
    """`body` is a JSON object, and `checksum` that of the file up to it."""
    numbered = b"%b%b%d" % (body[:-1], _NUMBER, number)
    return numbered + _CHECKSUM % crc32(numbered, checksum)


def unsealed(line: bytes) -> bytes:
    return line[: line.rindex(_NUMBER)] + b"}"


def verify(lines: bytes, checksum: int) -> tuple[int, int] | None:
    """If whole lines follow on from `checksum`: the number of the last, and the checksum after it."""
    before_seal = crc32(memoryview(lines)[:-_CHECKSUM_LENGTH], checksum)
    if not lines.endswith(ending := _CHECKSUM % before_seal):
        return None
    number = lines[lines.rfind(_NUMBER) + len(_NUMBER) : -_CHECKSUM_LENGTH]
    return (int(number), crc32(ending, before_seal)) if number.isdigit() and len(number) < 10 else None
