"""PINs and link tokens: how they are made, checked and hashed."""

import hashlib
import hmac
import re
import secrets
import unicodedata

from elvis.errors import ElvisError

PIN_DIGITS = 6

_SALT_BYTES = 16
_RUNS = ("01234567890", "09876543210")


def new_pin() -> str:
    while _is_obvious(pin := f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}"):
        pass
    return pin


def chosen_pin(typed: str) -> str:
    """The digits of a PIN that its owner typed, perhaps in groups."""
    pin = re.sub(r"[\s\ufeff-]", "", unicodedata.normalize("NFKC", typed))
    if not re.fullmatch(f"[0-9]{{{PIN_DIGITS}}}", pin):
        raise ElvisError(f"A PIN has exactly {PIN_DIGITS} digits. Choose another.")
    if _is_obvious(pin):
        raise ElvisError(
            "That PIN is a run or a repeat, which a guesser tries first. Choose another."
        )
    return pin


def hash_pin(pin: str, salt: bytes | None = None) -> bytes:
    salt = salt or secrets.token_bytes(_SALT_BYTES)
    return salt + hashlib.scrypt(pin.encode(), salt=salt, n=2**14, r=8, p=1, dklen=32)


def pin_matches(pin: str, hashed: bytes) -> bool:
    """Takes as long for an empty hash, which nothing matches."""
    return hmac.compare_digest(hash_pin(pin, hashed[:_SALT_BYTES]), hashed)


def new_token() -> str:
    return secrets.token_hex(16)


def hash_token(token: str) -> bytes:
    """A token is too long to guess, so its hash need not be slow."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


def _is_obvious(pin: str) -> bool:
    return pin in (pin * 2)[1:-1] or any(pin in run for run in _RUNS)
