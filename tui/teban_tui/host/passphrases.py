"""Passphrases that can be read aloud in either language, with 70 bits of chance in each."""

import secrets
from hashlib import scrypt

from teban_engine.wording.typed import fold

_SYLLABLES = [consonant + vowel for consonant in "bdgkmnprstzh" for vowel in "aiueo"]


def new_passphrase() -> str:
    return "-".join("".join(secrets.choice(_SYLLABLES) for _ in range(3)) for _ in range(4))


def hashed(passphrase: str, salt: bytes) -> str:
    return scrypt(fold(passphrase).strip().encode(), salt=salt, n=2**14, r=8, p=1).hex()
