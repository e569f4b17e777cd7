"""judgedesk template"""

from pathlib import Path

import click

from judgedesk._api.templates import template
from judgedesk._cli import options
from judgedesk._cli.options import subcommand
from judgedesk._cli.output import Destination, say
from judgedesk._core.i18n import Msg, language
from judgedesk._games.registry import GAMES


def build() -> click.Command:
    @subcommand("template", Msg("Write a workbook with drop-downs, ready to fill in."))
    @click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))
    @options.output_file(Msg("The workbook's name. By default mafia.xlsx or swiss.xlsx."))
    @options.force()
    @options.rulebook()
    @options.language()
    def command(
        game: str, output: Path | None, force: bool, rulebook: str | None, settings: dict[str, str]
    ) -> None:
        destination = Destination("xlsx", output or Path(f"{game}.xlsx"), inputs=[rulebook], keep=not force)
        destination.write(template(game, rulebook=rulebook, settings=settings, lang=language()))
        if destination.path:
            say(Msg("Wrote {file}. Fill it in, and run: judgedesk score {file}", file=destination.path))

    return command
