"""judgedesk rules"""

from pathlib import Path

import click

from judgedesk._api.rulebooks import list_rules
from judgedesk._cli.options import output_options, rulebook_options
from judgedesk._cli.output import Destination
from judgedesk._core.i18n import Msg, language


def build() -> click.Command:
    @click.command(
        "rules",
        short_help=str(Msg("List or search the clauses and settings.")),
        help=str(
            Msg(
                "List the rulebooks' clauses and settings. WORDS narrow the list: mafia or swiss, "
                "a clause's number, or words in Ukrainian, Spanish or English."
            )
        ),
    )
    @click.argument("words", nargs=-1)
    @rulebook_options()
    @output_options()
    def command(
        words: tuple[str, ...],
        rulebook: str | None,
        settings: dict[str, str],
        form: str | None,
        output: Path | None,
    ) -> None:
        Destination(form, output, inputs=[rulebook]).deliver(
            list_rules(words, rulebook, settings, language())
        )

    return command
