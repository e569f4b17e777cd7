"""judgedesk score"""

import sys
from pathlib import Path
from typing import Any

import click

from judgedesk._api.layouts import open_laid_out, show_game
from judgedesk._api.scoring import score
from judgedesk._cli import options
from judgedesk._cli.options import option, source_of, subcommand
from judgedesk._cli.output import Destination, say
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import refusal


def build() -> click.Command:
    @subcommand(
        "score",
        Msg("Print the standings from a sheet of results."),
        Msg(
            "Print the standings from FILE, a CSV, TSV or XLSX sheet of mafia games or Swiss matches. "
            "With - or no FILE, read standard input."
        ),
    )
    @click.argument("file", required=False)
    @option(
        "--explain", metavar="PLAYER", says=Msg("Print every line of this player's points, with its clause.")
    )
    @options.skip_invalid()
    @option(
        "--show",
        metavar="GAME",
        says=Msg("Print this mafia game as it was read, with the cell of each fact."),
    )
    @options.layout()
    @options.rulebook()
    @options.sheet()
    @options.output()
    def command(
        file: str | None,
        explain: str | None,
        skip_invalid: bool,
        show: str | None,
        form: str | None,
        output: Path | None,
        **reading: Any,
    ) -> None:
        if file is None and sys.stdin.isatty():
            raise refusal(
                "no_file", Msg("No file was named."), Msg("Run it as in: judgedesk score games.xlsx")
            )
        destination = Destination(form, output, inputs=(file, reading["rulebook"], reading["layout"]))
        source = source_of("-" if file is None else file)
        if show is not None:
            if explain is not None:
                raise refusal(
                    "two_outputs",
                    Msg("--show and --explain print different things."),
                    Msg("Keep one of them."),
                )
            destination.deliver(show_game(open_laid_out(source, **reading), show, language()))
            return
        standings = score(source, skip_invalid=skip_invalid, lang=language(), **reading)
        destination.deliver(standings if explain is None else standings.explain(explain))
        if destination.form == "csv":  # a CSV has no place for the notes
            for note in standings._scored.notes:
                say(note)

    return command
