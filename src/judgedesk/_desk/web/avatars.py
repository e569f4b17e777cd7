"""What stands for a player who has no photo."""

import re
import zlib

_HUES = 6


def initials(name: str) -> str:
    """A nickname of signs alone is shown by its first."""
    words = re.findall(r"[^\W_]+", name)
    return "".join(word[0] for word in words[:2]).upper() or name[:1]


def hue(name: str) -> int:
    """The same on every page and desk."""
    return zlib.crc32(name.encode()) % _HUES
