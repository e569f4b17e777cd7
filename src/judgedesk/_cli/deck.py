"""judgedesk deck"""

from pathlib import Path
from typing import Any

import click

from judgedesk._cli import options
from judgedesk._cli.options import option, source_of, subcommand
from judgedesk._cli.output import Destination
from judgedesk._core.i18n import Msg, language
from judgedesk._games.swiss.decks.words import FACTION_NAMES


def build() -> click.Command:
    @subcommand("deck", Msg("Check a deck's list for the Swiss."))
    @click.argument("file")
    @option(
        "--mode",
        type=click.Choice(("basic", "factions", "free", "free_monoliths"), case_sensitive=False),
        says=Msg("The event's mode. By default, only what every mode asks for is checked."),
    )
    @option("--cards", metavar="FILE", says=Msg("A sheet of the game's cards: ID, type, cost and factions."))
    @option(
        "--faction",
        type=click.Choice(tuple(FACTION_NAMES), case_sensitive=False),
        says=Msg("By default, the one that the list names or fits best."),
    )
    @options.rulebook()
    @options.encoding()
    @options.output()
    def command(file: str, form: str | None, output: Path | None, **reading: Any) -> None:
        from judgedesk._api.decks import check_deck

        destination = Destination(form, output, inputs=(file, reading["cards"], reading["rulebook"]))
        destination.deliver(check_deck(source_of(file), lang=language(), **reading))

    return command
