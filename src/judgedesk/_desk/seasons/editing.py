"""Changing a club's seasons."""

import datetime
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from judgedesk._clubs.rulebook import book_of
from judgedesk._core.i18n import Msg, spell
from judgedesk._core.problems import RefusedError
from judgedesk._desk.backup import backups
from judgedesk._desk.clubs.linking import changing
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.rescoring import overtaken
from judgedesk._desk.seasons import rules, summaries
from judgedesk._desk.seasons.models import COUNTED, FINAL, LEFT_OUT, Part, Season, last_number
from judgedesk._events.commands import no
from judgedesk._events.history import now


def _parts(club: Club) -> set[tuple[str, int, str]]:
    return set(Part.objects.filter(season__club=club).values_list("event__slug", "season", "role"))


@contextmanager
def changing_parts(club: Club) -> Iterator[None]:
    """An event's part in a season is kept in that event's backup, so a change of parts renews those."""
    with changing(club):
        before = _parts(club)
        yield
        changed = before ^ _parts(club)
    with backups.at_no_risk():
        backups.of_an_archive(sorted({slug for slug, *_ in changed}))


def latest(club: Club) -> Season | None:
    return Season.objects.filter(club=club, is_series=False).order_by("-number").first()


def forerunner(club: Club) -> Season | None:
    """The season whose rules a new one starts from."""
    last = latest(club)
    return last if last and rules.for_the_next(last) else None


def usual(club: Club, *, is_series: bool, year: int | None = None, afresh: bool = False) -> Season:
    """A new one, not yet stored, as clubs of this game mostly have it.

    A season takes a copy of the last one's rules, or else of the club's if they say how a season is ranked.
    With `afresh`, the last one's are passed over.
    """
    if is_series:
        return Season(club=club, is_series=True, cut=club.spec.careers.usual_finalists)
    year, last = year or now().astimezone().year, None if afresh else forerunner(club)
    season = Season(
        club=club,
        name=spell(Msg("Season {year}", year=year)),
        first_day=datetime.date(year, 1, 1),
        last_day=datetime.date(year, 12, 31),
        **(last.method if last else club.spec.careers.usual_method)._asdict(),
    )
    if last:
        season.rescores = last.rescores
        rules.give(season, rules.for_the_next(last))
    elif own := book_of(club.spec, club.rulebook).season:
        season.min_games = 0 if own.min_games or own.worth else season.min_games
        rules.give(season, club.rulebook)
    return season


def _contradictions(season: Season) -> Iterator[RefusedError]:
    if season.first_day and season.last_day and season.last_day < season.first_day:
        yield no("bad_days", Msg("The last day is before the first."), field="last_day")
    if season.average and season.best:
        yield no(
            "bad_options", Msg("An average takes every game. Empty this, or rank by the sum."), field="best"
        )


def _store(season: Season) -> None:
    if Season.with_deleted.filter(pk=season.pk).exclude(last_edit=season.last_edit, deleted=None).exists():
        raise overtaken()
    season.last_edit += 1
    season.save()


def save_rules(club: Club, season: Season) -> None:
    with changing(club):
        _store(season)
        summaries.forget_unused(club)


def save(club: Club, season: Season, ticked: Iterable[int]) -> None:
    """`ticked` are the keys of the events that a series counts, or that a season leaves out."""
    if faults := [fault for each in _contradictions(season) for fault in each.faults]:
        raise RefusedError(*faults)
    with changing_parts(club):
        if Season.objects.filter(club=club, name=season.name).exclude(pk=season.pk).exists():
            raise no(
                "name_taken", Msg("The club has a season or a series of this name already."), field="name"
            )
        season.number = season.number or last_number(club) + 1
        _store(season)
        # A deleted event cannot be ticked, and keeps its part for when it is brought back.
        season.parts.exclude(role=FINAL).filter(event__deleted=None).delete()
        role = COUNTED if season.is_series else LEFT_OUT
        parts = (Part(season=season, event_id=each, role=role) for each in ticked)
        Part.objects.bulk_create(parts, ignore_conflicts=True)
        summaries.forget_unused(club)


def delete(club: Club, season: Season) -> None:
    with changing(club):
        Season.objects.filter(pk=season.pk).update(deleted=now().astimezone().date())
        summaries.forget_unused(club)
