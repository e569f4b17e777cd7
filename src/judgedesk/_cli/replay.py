"""judgedesk replay"""

from pathlib import Path
from typing import Any

import click

from judgedesk._cli import options
from judgedesk._cli.options import source_of, subcommand
from judgedesk._cli.output import Destination
from judgedesk._core.i18n import Msg, language


def build() -> click.Command:
    @subcommand("replay", Msg("Play a mafia game's log through the rules, and tell the game."))
    @click.argument("file")
    @options.rulebook()
    @options.encoding()
    @options.output()
    def command(file: str, form: str | None, output: Path | None, **reading: Any) -> None:
        from judgedesk._api.logs import replay

        destination = Destination(form, output, inputs=(file, reading["rulebook"]))
        destination.deliver(replay(source_of(file), lang=language(), **reading))

    return command
