"""A link's token: made from a stored nonce and the desk's secret, and stored only as a hash."""

import base64
import hashlib

from django.utils.crypto import salted_hmac

_BYTES = 16


def token_from(salt: str, nonce: str) -> str:
    digest = salted_hmac(salt, nonce, algorithm="sha256").digest()
    return base64.b32encode(digest[:_BYTES]).decode().rstrip("=").lower()


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()
