"""judgedesk publish"""

import gc
from pathlib import Path

import click

from judgedesk._cli.desk import data_option, open_data, stored_club, stored_event
from judgedesk._cli.options import option, subcommand
from judgedesk._cli.output import say
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal

_FILES_A_LINE = 2000


def _progress(files: int) -> None:
    if files % _FILES_A_LINE == 0:
        say(Msg("Files so far: {files}", files=files))


def build() -> click.Command:
    @subcommand("publish", Msg("Write the public pages of an event or a club as plain files."))
    @click.argument("slug", required=False)
    @option("--club", metavar="SLUG", says=Msg("A club with its public events, instead of one event."))
    @option(
        "--output",
        "-o",
        type=Path,
        required=True,
        metavar="DIR",
        says=Msg("A new or empty folder, or the one that these pages were published to before."),
    )
    @data_option()
    def command(slug: str | None, club: str | None, output: Path, data: Path | None) -> None:
        if bool(slug) == bool(club):
            raise refusal(
                "bad_value",
                Msg("Name one event or one club."),
                Msg("Write “judgedesk publish SLUG” or “judgedesk publish --club SLUG”."),
            )
        open_data(data)
        from judgedesk._desk.publish import folder, subjects

        gc.enable()  # each page leaves cycles behind
        subject = subjects.of_event(stored_event(slug)) if slug else subjects.of_club(stored_club(str(club)))
        count = folder.publish(subject, output, _progress)
        say(
            Msg(
                "Wrote {count} file. Open {page}",
                "Wrote {count} files. Open {page}",
                count=count,
                page=output / "index.html",
            )
        )

    return command
