"""judgedesk export"""

from pathlib import Path

import click

from judgedesk._cli.desk import data_option, open_data, stored_event
from judgedesk._cli.options import option, subcommand
from judgedesk._cli.output import Destination
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, refusal


def build() -> click.Command:
    @subcommand("export", Msg("Write an event of the desk to a file."))
    @click.argument("slug")
    @option(
        "--output",
        "-o",
        type=Path,
        required=True,
        metavar="FILE",
        says=Msg("A .json file holds everything; .xlsx and .csv hold the results."),
    )
    @data_option()
    def command(slug: str, output: Path, data: Path | None) -> None:
        destination = Destination("json" if output == Path("-") else None, output)
        open_data(data)
        from judgedesk._desk.service import transfer

        if destination.form not in transfer.FORMATS:
            raise refusal(
                "other_format",
                Msg("The file's name must end in .json, .xlsx or .csv."),
                place=Place(str(output)),
            )
        destination.write(transfer.exported(stored_event(slug), destination.form))

    return command
