"""judgedesk series"""

from pathlib import Path
from typing import Any

import click

from judgedesk._api.series import Finalists, Working, series
from judgedesk._cli import options
from judgedesk._cli.options import option, source_of, subcommand
from judgedesk._cli.output import Destination
from judgedesk._clubs.season import USUAL_MINIMUM
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import refusal


def build() -> click.Command:
    @subcommand(
        "series",
        Msg("Add up several events into one table."),
        Msg("Add up each player's event totals. Each FILE is an event, in any form that “score” reads."),
    )
    @click.argument("files", nargs=-1, metavar="FILE...")
    @option("--best", type=int, metavar="N", says=Msg("Count each player's best N events. By default, all."))
    @option("--average", is_flag=True, says=Msg("Rank by average points per game."))
    @option(
        "--min-games",
        type=int,
        metavar="N",
        says=Msg("Games needed for a rank. With --average, {count} by default.", count=USUAL_MINIMUM),
    )
    @option("--cut", type=int, metavar="N", says=Msg("Mark the first N places as going to the final."))
    @option(
        "--finalists",
        is_flag=True,
        says=Msg("Print only the names above the cut line, best first, for “seat” or “pair”."),
    )
    @option("--explain", metavar="PLAYER", says=Msg("Show how one player's place is worked out."))
    @options.skip_invalid()
    @options.rulebook()
    @options.sheet()
    @options.output()
    def command(
        files: tuple[str, ...],
        finalists: bool,
        explain: str | None,
        form: str | None,
        output: Path | None,
        **given: Any,
    ) -> None:
        if finalists and given["cut"] is None:
            raise refusal("bad_options", Msg("--finalists needs a cut line."), Msg("Add, say, --cut 10."))
        if finalists and explain is not None:
            raise refusal(
                "bad_options",
                Msg("--finalists prints names, and --explain one player's figures."),
                Msg("Choose one of them."),
            )
        destination = Destination(form, output, inputs=(*files, given["rulebook"]))
        result = series(map(source_of, files), lang=language(), **given)
        if explain is None:
            destination.deliver(Finalists(result) if finalists else result)
        else:
            destination.deliver(Working(result, explain))

    return command
