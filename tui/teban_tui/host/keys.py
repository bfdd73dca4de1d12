"""The host's SSH key, and guests' public ones."""

from pathlib import Path

import asyncssh

from teban_engine.files.text import read_text
from teban_engine.wording.message import Refusal
from teban_tui.host import store


def host_key() -> asyncssh.SSHKey:
    """One for all of a user's fights, made once, so that guests' clients go on trusting it."""
    path = store.kept("ssh_host_ed25519_key")
    with store.changing(path):
        if (content := store.read(path)) is None:
            content = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
            store.write(path, content)
    try:
        return asyncssh.import_private_key(content)
    except ValueError:
        raise Refusal("host.damaged", path=str(path)) from None


def fingerprint_in(path: Path) -> str:
    text = read_text(path).lstrip("\ufeff").strip()
    if "PRIVATE KEY" in text:
        raise Refusal("host.private-key", path=str(path))
    try:
        return asyncssh.import_public_key(text.encode()).get_fingerprint()
    except ValueError:
        raise Refusal("host.not-a-key", path=str(path)) from None
