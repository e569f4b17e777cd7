"""judgedesk seat"""

import sys
import time
from pathlib import Path
from typing import Any

import click

from judgedesk._api.draws import PeopleSource
from judgedesk._api.seating import seat
from judgedesk._cli import options
from judgedesk._cli.options import names_in, option, source_of, subcommand
from judgedesk._cli.output import Destination, say
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import refusal

_PATIENCE = 0.7
_BAR = 30


class ProgressBar:
    """Appears on a terminal once the search has proved long, and leaves nothing behind."""

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._shown = ""

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() - self._start >= _PATIENCE:
            filled = _BAR * done // max(total, 1)
            self._show(f"{Msg('Seating…')} [{'#' * filled:-<{_BAR}}] {100 * done // max(total, 1):3}%")

    def _show(self, line: str) -> None:
        if line != self._shown:
            print(f"\r{line:<{len(self._shown)}}\r", end="", file=sys.stderr, flush=True)
            self._shown = line

    def close(self) -> None:
        self._show("")


def _people(given: str) -> int | PeopleSource:
    return int(given) if given.isdecimal() and len(given) < 20 else source_of(given)


def _avoided(given: tuple[str, ...]) -> dict[str, list[str]]:
    avoided: dict[str, list[str]] = {}
    for text in given:
        if len(names := names_in(text)) < 2:
            cause = Msg("--avoid {names} does not name a judge and a player.", names=text)
            raise refusal("bad_avoid", cause, Msg("Write the judge first, as in --avoid Falcon,Owl."))
        avoided.setdefault(names[0], []).extend(names[1:])
    return avoided


def build() -> click.Command:
    @subcommand(
        "seat",
        Msg("Seat a mafia stage fairly."),
        Msg(
            "Seat a mafia stage so that players meet as evenly as possible. "
            "--output FILE.xlsx also gives the sheet for the results."
        ),
    )
    @option(
        "--players",
        required=True,
        metavar="N|FILE",
        says=Msg("A number, or a list of names. A column “team” keeps teammates apart."),
    )
    @option(
        "--rounds",
        required=True,
        type=int,
        metavar="N",
        says=Msg("The stage's rounds, with those already played."),
    )
    @option("--tables", type=int, metavar="N", says=Msg("By default, as many as can be filled."))
    @option(
        "--apart", metavar="A,B", multiple=True, says=Msg("Players who never share a table. May be repeated.")
    )
    @option("--even-tables", is_flag=True, says=Msg("Let each player use the tables evenly too."))
    @option(
        "--short-waits",
        is_flag=True,
        says=Msg("Where many sit out, keep waits shortest, even if players then mix less."),
    )
    @option("--judges", metavar="N|FILE", says=Msg("Rotate these judges among the tables."))
    @option(
        "--avoid",
        metavar="JUDGE,A",
        multiple=True,
        says=Msg("A judge, then the players whom they never judge. May be repeated."),
    )
    @option(
        "--played",
        metavar="FILE",
        says=Msg("The sheet so far: its rounds with results stand, and the rest are seated again."),
    )
    @option(
        "--keep",
        type=int,
        metavar="N",
        says=Msg("With --played: the first N rounds stand, even without results."),
    )
    @option(
        "--seconds",
        type=float,
        metavar="S",
        says=Msg("Search by the clock. A seed then no longer repeats the draw."),
    )
    @options.seed()
    @options.rulebook()
    @options.sheet()
    @options.force()
    @options.output()
    def command(
        players: str,
        apart: tuple[str, ...],
        judges: str | None,
        avoid: tuple[str, ...],
        played: str | None,
        force: bool,
        form: str | None,
        output: Path | None,
        **shared: Any,
    ) -> None:
        destination = Destination(
            form, output, inputs=(players, judges, played, shared["rulebook"]), keep=not force
        )
        bar = ProgressBar()
        try:
            seating = seat(
                _people(players),
                apart=list(map(names_in, apart)),
                judges=() if judges is None else _people(judges),
                avoid=_avoided(avoid),
                played=None if played is None else source_of(played),
                progress=bar if sys.stderr.isatty() else None,
                lang=language(),
                **shared,
            )
        finally:
            bar.close()
        destination.deliver(seating)
        if destination.form in ("csv", "xlsx"):
            for note in seating._notes():
                say(note)

    return command
