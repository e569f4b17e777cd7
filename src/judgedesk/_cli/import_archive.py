"""judgedesk import --club"""

import datetime
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from judgedesk._api import outcome
from judgedesk._api.archive import ImportPlan
from judgedesk._api.layouts import read_layout
from judgedesk._api.sources import read_source
from judgedesk._cli.desk import open_data
from judgedesk._cli.options import source_of
from judgedesk._cli.output import print_warnings, say
from judgedesk._clubs.archive.causes import causes
from judgedesk._clubs.archive.choices import Choices
from judgedesk._clubs.archive.found import CHANGES, told_apart
from judgedesk._clubs.archive.offers import DATES
from judgedesk._core import limits
from judgedesk._core.encoding import decoded
from judgedesk._core.i18n import Joined, Msg, language
from judgedesk._core.problems import Place, Problem, RefusedError, refusal, suggest

if TYPE_CHECKING:
    from judgedesk._desk.clubs.models import Club

_WHO = "judgedesk import"


class Request(NamedTuple):
    files: Sequence[str]
    club: str
    data: Path | None
    new: str | None
    """The game of a club that is to be made."""
    rulebook: str | None
    layout: str | None
    encoding: str | None
    tournaments: bool
    skip_invalid: bool
    replace: bool
    same: Sequence[str]
    dates: Sequence[str]
    dry_run: bool


def run(asked: Request) -> None:
    choices, taught = _choices(asked), read_layout(asked.layout)[0] if asked.layout else None
    sources = [read_source(source_of(each)) for each in asked.files]
    names = list(told_apart([Path(name).name or "-" for _, name in sources]))
    files = [(name, data) for name, (data, _) in zip(names, sources, strict=True)]
    open_data(asked.data, create=bool(asked.new))
    from judgedesk._desk.clubs import club_events
    from judgedesk._desk.imports import archive_import, planning

    club = _club(asked)
    if club.spec.archive is None:
        raise refusal("bad_value", Msg("{key} cannot be “{value}”.", key="--club", value=asked.club))
    plan = archive_import.plan_for(
        club,
        files,
        evenings=not asked.tournaments,
        encoding=asked.encoding,
        choices=choices,
        layout=taught.to_toml() if taught else "" if asked.new else planning.layout_of(club),
    )
    if plan.review.left_out and not (asked.skip_invalid or asked.dry_run):
        cause = Msg("Some games have faults.")
        fix = Msg("Mend the files, or add --skip-invalid to import the sound games.")
        raise RefusedError(*_grouped(plan.review.left_out), Problem("not_imported", cause, fix))
    if not asked.dry_run:
        if asked.new:
            club = club_events.create_club(club.name, club.game, None, slug=club.slug, rulebook=club.rulebook)
        batch = archive_import.carry_out(club, plan, _WHO, _progress)
    problems = (*plan.review.left_out, *plan.review.warnings, *_questions(plan))
    print_warnings(outcome.Problem(each, language()) for each in _grouped(problems))
    click.echo(str(_summary(plan)))
    if asked.dry_run:
        say(Msg("Nothing was imported."))
    elif batch:
        say(Msg("The club is at {address} on the desk, where an import can be undone.", address=club.url))


def _text(path: str | None) -> str:
    return decoded(*read_source(path, limits.RULEBOOK_BYTES))[0] if path else ""


def _pair(flag: str, text: str, example: str) -> tuple[str, str]:
    first, _, second = (each.strip() for each in text.partition("="))
    if not (first and second):
        raise _bad(flag, text, example)
    return first, second


def _bad(flag: str, text: str, example: str) -> RefusedError:
    cause = Msg("{key} cannot be “{value}”.", key=flag, value=text)
    return refusal("bad_value", cause, Msg("Write it as in {example}.", example=f"{flag} {example}"))


def _choices(asked: Request) -> Choices:
    dates, example = {}, "2062-11-07=2026-11-07"
    for text in asked.dates:
        try:
            written, meant = map(datetime.date.fromisoformat, _pair("--date", text, example))
        except ValueError:
            raise _bad("--date", text, example) from None
        dates[str(written)] = meant
    same = tuple(_pair("--same", each, "Sova=Сова") for each in asked.same)
    return Choices(same, frozenset((*CHANGES, DATES) if asked.replace else ()), dates)


def _club(asked: Request) -> "Club":
    """One that is to be made is not saved yet, so that a refusal leaves nothing behind."""
    from judgedesk._desk.clubs import reading
    from judgedesk._desk.clubs.models import Club

    club = reading.find(asked.club)
    if asked.new and club:
        raise refusal(
            "slug_taken", Msg("There is a club “{slug}” already.", slug=asked.club), Msg("Leave out --new.")
        )
    if asked.new:
        return Club(slug=asked.club, name=asked.club, game=asked.new, rulebook=_text(asked.rulebook))
    if club is None:
        fix = suggest(asked.club, Club.objects.values_list("slug", flat=True), Msg("--new makes it."))
        raise refusal("unknown_club", Msg("There is no club “{slug}”.", slug=asked.club), fix)
    return club


def _progress(_stage: str, done: int, total: int) -> None:
    if sys.stderr.isatty():
        text = Msg("Saving the events: {done} of {total}", done=done, total=total)
        click.echo(f"\r{text}", err=True, nl=done == total)


def _grouped(problems: Iterable[Problem]) -> Iterator[Problem]:
    """An example of each cause, which counts the others."""
    for _, (first, *others) in causes(problems):
        more = Msg("{count} more like this", "{count} more like this", count=len(others))
        yield first._replace(fix=Joined(" ", first.fix, Joined("", "(", more, ")"))) if others else first


def _questions(plan: ImportPlan) -> Iterator[Problem]:
    """What the desk's review would ask, and no flag has answered."""
    for each in plan.asked:
        if each.written and each.odd.near and not each.answer:
            cause = Msg(
                "These games are dated {date}, and those around them near {near}.",
                date=str(each.written),
                near=str(each.odd.near),
            )
            example = f"--date {each.written}={each.odd.likely or each.odd.near}"
            fix = Msg("To correct it, add {example}.", example=example)
            yield Problem(f"date_far {each.written}", cause, fix, place=each.place)
        elif not each.written:
            cause = Msg("A season with days of its own leaves out games with no date.")
            yield Problem("no_date", cause, place=each.place)
    replace = Msg("--replace takes the file's version.")
    for place, offer in plan.offers.redatings:
        if not offer.is_taken:
            cause = Msg("The club has these games under another date: {date}.", date=str(offer.was or "–"))
            yield Problem("other_date", cause, replace, place=place)
    for place, difference in plan.changed:
        if not difference.is_taken:
            _, subject, was, now = difference.changes[0]
            said = Joined(" → ", Joined(": ", subject, was), now)
            cause = Msg("This game differs from the club's copy: {change}.", change=said)
            fix = Msg("It was entered or corrected on the desk, so replace it there.")
            yield Problem(
                f"other_{difference.kind}", cause, fix if difference.is_corrected else replace, place=place
            )
    for place, _ in plan.doubted:
        cause = Msg("This game is very like one that the club has, but counts as new.")
        yield Problem("maybe_repeated", cause, Msg("If it is a copy, remove it."), place=place)
    if pairs := ["=".join(pair) for pair in plan.similar() if pair not in plan.choices.same]:
        cause = Msg("Kept as different players, though the names are alike: {players}.", players=pairs)
        yield Problem("similar_names", cause, Msg("--same makes a pair one player."), place=Place())


def _summary(plan: ImportPlan) -> Joined:
    replaced, redated = plan.taken()
    return Joined(
        " · ",
        Msg("{count} new game", "{count} new games", count=plan.games()),
        Msg("{count} event", "{count} events", count=len(plan.events)),
        Msg("{count} game in the club already", "{count} games in the club already", count=plan.repeated),
        Msg("{count} game replaced", "{count} games replaced", count=replaced) if replaced else "",
        Msg("{count} game redated", "{count} games redated", count=redated) if redated else "",
    )
