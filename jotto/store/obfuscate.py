"""Keeps a secret from being read at a glance. This is a courtesy and no encryption."""

import hashlib


def obfuscate(data: bytes, salt: bytes) -> bytes:
    """Scramble `data`. Doing it again with the same salt brings it back."""
    mask = hashlib.shake_256(b"jotto" + salt).digest(len(data))
    return bytes(byte ^ noise for byte, noise in zip(data, mask, strict=True))
