"""What judgedesk refuses at once. docs/limits.md states the same figures."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

MB = 1024 * 1024

FILE_BYTES = 100 * MB
ARCHIVE_BYTES = 50 * MB
BACKUP_BYTES = 2000 * MB
COMMAND_BYTES = 2 * MB
COLUMNS = 1_000
SHEETS = 500
NESTING = 32
NOTE_LENGTH = 5000
NAME_LENGTH = 100
IMAGE_MEGAPIXELS = 25

RULEBOOK_BYTES = 1 * MB
RULEBOOK_CHAIN = 10
FIGURE = 1_000_000
DECIMALS = 4

FORMULA_LENGTH = 500
FORMULA_NESTING = 20
FORMULA_POWER = 20
FORMULA_DIGITS = 18
FORMULA_FRACTION_DIGITS = 300
SEASON_FORMULAS = 40

FAULTS_SHOWN = 50


class Sizes(NamedTuple):
    """The most that one file may hold, and so the event that is made from it."""

    unpacked_bytes: int
    rows: int
    cells: int
    players: int
    rounds: int

    @property
    def games(self) -> int:
        return self.rows // 10

    @property
    def json_parts(self) -> int:
        """Objects and lists, each of which costs about as much memory as three cells."""
        return self.cells // 3


FILES = Sizes(300 * MB, 1_500_000, 30_000_000, 50_000, 150_000)
UPLOADS = Sizes(40 * MB, 150_000, 3_000_000, 2_000, 2_000)
"""Uploads get less than local files, since a desk's memory is shared by everyone who uses it."""
ARCHIVES = UPLOADS._replace(unpacked_bytes=200 * MB, rows=600_000, cells=12_000_000)
"""A club's ten years: 25,000 games in blocks of twenty-odd rows. They are read in a process of their own."""
LISTS = UPLOADS._replace(unpacked_bytes=8 * MB, rows=10_000, cells=300_000)
"""Lists of names or cards get the least, since even a player may send one."""

_sizes: ContextVar[Sizes] = ContextVar("sizes", default=FILES)


def sizes() -> Sizes:
    return _sizes.get()


@contextmanager
def within(chosen: Sizes) -> Iterator[None]:
    token = _sizes.set(chosen)
    try:
        yield
    finally:
        _sizes.reset(token)
