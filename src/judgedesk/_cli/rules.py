"""judgedesk rules"""

from pathlib import Path
from typing import Any

import click

from judgedesk._api.rulebooks import list_rules
from judgedesk._cli import options
from judgedesk._cli.options import subcommand
from judgedesk._cli.output import Destination
from judgedesk._core.i18n import Msg, language


def build() -> click.Command:
    @subcommand(
        "rules",
        Msg("List or search the clauses and settings."),
        Msg(
            "List the rulebooks' clauses and settings. WORDS narrow the list: mafia or swiss, "
            "a clause's number, or words in Ukrainian, Spanish or English."
        ),
    )
    @click.argument("words", nargs=-1)
    @options.rulebook()
    @options.output()
    def command(words: tuple[str, ...], form: str | None, output: Path | None, **rules: Any) -> None:
        destination = Destination(form, output, inputs=[rules["rulebook"]])
        destination.deliver(list_rules(words, lang=language(), **rules))

    return command
