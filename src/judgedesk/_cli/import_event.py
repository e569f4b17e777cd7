"""judgedesk import"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from judgedesk._api.outcome import Problem
from judgedesk._api.sources import read_source
from judgedesk._cli import options
from judgedesk._cli.desk import data_option, open_data
from judgedesk._cli.options import F, option, source_of, subcommand, together
from judgedesk._cli.output import print_warnings, say
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import in_sheet_order, refusal
from judgedesk._games.registry import GAMES

_OF_A_CLUB = {
    "new": "--new",
    "tournaments": "--tournaments",
    "replace": "--replace",
    "same": "--same",
    "dates": "--date",
    "dry_run": "--dry-run",
}


def _club_options() -> Callable[[F], F]:
    return together(
        option("--club", metavar="SLUG", says=Msg("Add the files' games to this club, as its archive.")),
        option(
            "--new",
            type=click.Choice(list(GAMES)),
            says=Msg("Make the club, for this game. --rulebook may give its rules."),
        ),
        option(
            "--tournaments", is_flag=True, says=Msg("Make a tournament of each sheet, and no club evenings.")
        ),
        option(
            "--replace", is_flag=True, says=Msg("Take the files' version of games and dates that differ.")
        ),
        option(
            "--same",
            multiple=True,
            metavar="NAME=NAME",
            says=Msg("Two names of one player. The second is kept."),
        ),
        option(
            "--date",
            "dates",
            multiple=True,
            metavar="DATE=DATE",
            says=Msg("Correct a date that is far from its neighbours."),
        ),
        option("--dry-run", is_flag=True, says=Msg("Say what the club would get, and write nothing.")),
    )


def build() -> click.Command:
    @subcommand(
        "import", Msg("Make an event on the desk from any file that score reads, or import a club's archive.")
    )
    @click.argument("file", metavar="FILE...", nargs=-1, required=True)
    @option(
        "--event",
        "slug",
        metavar="SLUG",
        says=Msg("The event's short name in addresses, such as spring-cup."),
    )
    @_club_options()
    @options.layout()
    @options.skip_invalid()
    @options.rulebook()
    @options.sheet()
    @data_option()
    def command(file: tuple[str, ...], slug: str | None, club: str | None, **given: Any) -> None:
        if (slug is None) == (club is None) or (club is None and len(file) > 1):
            cause = Msg("Give --event with one file, or --club with any number.")
            raise refusal("bad_usage", cause)
        if club is None:
            _refuse_given("--event", {flag: given.pop(name) for name, flag in _OF_A_CLUB.items()})
            _import_event(file[0], _checked("--event", slug or ""), **given)
            return
        unused = {"--set": given.pop("settings"), "--sheet": given.pop("sheet")}
        _refuse_given("--club", unused | {"--rulebook": given["rulebook"] and not given["new"]})
        from judgedesk._cli import import_archive  # “judgedesk --help” should not wait for it

        import_archive.run(import_archive.Request(file, _checked("--club", club), **given))

    return command


def _refuse_given(flag: str, others: dict[str, object]) -> None:
    if given := [other for other, value in others.items() if value]:
        raise refusal("bad_usage", Msg("{flags} cannot be used with {flag}.", flags=given, flag=flag))


def _checked(flag: str, slug: str) -> str:
    from judgedesk._api.events import SLUG

    if not re.fullmatch(SLUG, slug):
        cause = Msg("{key} cannot be “{value}”.", key=flag, value=slug)
        raise refusal("bad_value", cause, Msg("Use up to 60 small Latin letters, digits and hyphens."))
    return slug


def _import_event(file: str, slug: str, data: Path | None, layout: str | None, **given: Any) -> None:
    from judgedesk._api.events import imported
    from judgedesk._api.layouts import read_layout

    taught = read_layout(layout)[0] if layout else None
    found = imported(*read_source(source_of(file)), "judgedesk import", taught=taught, **given)
    open_data(data, create=True)
    from judgedesk._desk.service import writing

    stored = writing.import_event(found.content, None, slug=slug)
    print_warnings(Problem(each, language()) for each in in_sheet_order(found.warnings))
    say(Msg("The event is at /e/{slug}/ on the desk.", slug=slug))
    if not stored.public:
        say(Msg("It is private, as its file says."))
