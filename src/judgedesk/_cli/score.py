"""judgedesk score"""

import sys
from pathlib import Path

import click

from judgedesk._api.scoring import score
from judgedesk._cli.options import option, output_options, rulebook_options, sheet_options, source_of
from judgedesk._cli.output import Destination, say
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import refusal


def build() -> click.Command:
    @click.command(
        "score",
        short_help=str(Msg("Print the standings from a sheet of results.")),
        help=str(
            Msg(
                "Print the standings from FILE, a CSV, TSV or XLSX sheet of mafia games or Swiss matches. "
                "With - or no FILE, read standard input."
            )
        ),
    )
    @click.argument("file", required=False)
    @option(
        "--explain", metavar="PLAYER", says=Msg("Print every line of this player's points, with its clause.")
    )
    @option(
        "--skip-invalid", is_flag=True, says=Msg("Score the sound games, and name the others in warnings.")
    )
    @rulebook_options()
    @sheet_options()
    @output_options()
    def command(
        file: str | None,
        explain: str | None,
        skip_invalid: bool,
        rulebook: str | None,
        settings: dict[str, str],
        sheet: str | None,
        encoding: str | None,
        form: str | None,
        output: Path | None,
    ) -> None:
        if file is None and sys.stdin.isatty():
            raise refusal(
                "no_file", Msg("No file was named."), Msg("Run it as in: judgedesk score games.xlsx")
            )
        destination = Destination(form, output, inputs=(file, rulebook))
        standings = score(
            source_of("-" if file is None else file),
            rulebook=rulebook,
            settings=settings,
            skip_invalid=skip_invalid,
            encoding=encoding,
            sheet=sheet,
            lang=language(),
        )
        destination.deliver(standings if explain is None else standings.explain(explain))
        if destination.form == "csv":  # it has no place for them
            for note in standings._scored.notes:
                say(note)

    return command
