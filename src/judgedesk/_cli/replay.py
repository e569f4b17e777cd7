"""judgedesk replay"""

from pathlib import Path

import click

from judgedesk._cli.options import option, output_options, rulebook_options, source_of
from judgedesk._cli.output import Destination
from judgedesk._core.i18n import Msg, language


def build() -> click.Command:
    says = str(Msg("Play a mafia game's log through the rules, and tell the game."))

    @click.command("replay", short_help=says, help=says)
    @click.argument("file")
    @rulebook_options()
    @option("--encoding", metavar="NAME", says=Msg("A text file's encoding, if it is misread."))
    @output_options()
    def command(
        file: str,
        rulebook: str | None,
        settings: dict[str, str],
        encoding: str | None,
        form: str | None,
        output: Path | None,
    ) -> None:
        from judgedesk._api.logs import replay

        Destination(form, output, inputs=(file, rulebook)).deliver(
            replay(source_of(file), rulebook, settings, language(), encoding)
        )

    return command
