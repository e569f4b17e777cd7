"""judgedesk score"""

import sys
from pathlib import Path

import click

from judgedesk._api.layouts import open_laid_out, show_game
from judgedesk._api.outcome import operation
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
    @option(
        "--show",
        metavar="GAME",
        says=Msg("Print this mafia game as it was read, with the cell of each fact."),
    )
    @option(
        "--layout",
        metavar="FILE",
        says=Msg("A TOML file that says what a mafia sheet's columns, cells and words mean."),
    )
    @rulebook_options()
    @sheet_options()
    @output_options()
    def command(
        file: str | None,
        explain: str | None,
        skip_invalid: bool,
        show: str | None,
        layout: str | None,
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
        destination = Destination(form, output, inputs=(file, rulebook, layout))
        source = source_of("-" if file is None else file)
        if show is not None:
            if explain is not None:
                raise refusal(
                    "two_outputs",
                    Msg("--show and --explain print different things."),
                    Msg("Keep one of them."),
                )
            with operation(language()):
                opened = open_laid_out(source, rulebook, settings, encoding, sheet, layout)
            destination.deliver(show_game(opened, show, language()))
            return
        standings = score(
            source,
            rulebook=rulebook,
            settings=settings,
            skip_invalid=skip_invalid,
            encoding=encoding,
            sheet=sheet,
            lang=language(),
            layout=layout,
        )
        destination.deliver(standings if explain is None else standings.explain(explain))
        if destination.form == "csv":  # a CSV has no place for the notes
            for note in standings._scored.notes:
                say(note)

    return command
