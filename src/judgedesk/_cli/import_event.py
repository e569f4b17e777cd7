"""judgedesk import"""

import re
from pathlib import Path
from typing import Any

import click

from judgedesk._api.outcome import Problem
from judgedesk._api.sources import read_source
from judgedesk._cli.desk import data_option, open_data
from judgedesk._cli.options import option, rulebook_options, sheet_options, source_of
from judgedesk._cli.output import print_warnings, say
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import in_sheet_order, refusal


def build() -> click.Command:
    says = str(Msg("Make an event on the desk from any file that score reads."))

    @click.command("import", short_help=says, help=says)
    @click.argument("file")
    @option(
        "--event",
        "slug",
        required=True,
        metavar="SLUG",
        says=Msg("The event's short name in addresses, such as spring-cup."),
    )
    @option(
        "--skip-invalid", is_flag=True, says=Msg("Score the sound games, and name the others in warnings.")
    )
    @rulebook_options()
    @sheet_options()
    @data_option()
    def command(file: str, slug: str, data: Path | None, **options: Any) -> None:
        from judgedesk._api.events import SLUG, imported

        if not re.fullmatch(SLUG, slug):
            cause = Msg("{key} cannot be “{value}”.", key="--event", value=slug)
            raise refusal("bad_value", cause, Msg("Use up to 60 small Latin letters, digits and hyphens."))
        found = imported(*read_source(source_of(file)), "judgedesk import", **options)
        open_data(data, create=True)
        from judgedesk._desk import creating, store

        stored = creating.create(
            found.content.event, found.content.history, None, slug=slug, logs=found.content.logs
        )
        store.back_up(stored)
        print_warnings(Problem(each, language()) for each in in_sheet_order(found.warnings))
        say(Msg("The event is at /e/{slug}/ on the desk.", slug=slug))
        if not stored.public:
            say(Msg("It is private, as its file says."))

    return command
