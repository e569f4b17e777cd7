"""A list of players that was pasted or uploaded, and what its writer is shown of it before it is saved."""

import re
from collections.abc import Iterator, Sequence

from judgedesk._core import limits
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem, RefusedError
from judgedesk._events.commands import no
from judgedesk._sheets.lines import Listed
from judgedesk._sheets.listing import Listing, read_pasted
from judgedesk._sheets.names import clean
from judgedesk._sheets.people import not_playing

MOST_ENTRANTS = 2000


def too_many_players() -> RefusedError:
    return no("too_many_players", Msg("There are more players than the limit of {most}.", most=MOST_ENTRANTS))


def name_and_club(typed: str) -> tuple[str, str]:
    """As in “Owl (Lviv)”."""
    parts = re.fullmatch(r"([^(\t]+)(?:\((.{1,60})\)|\t(.{1,60}))\s*", typed)
    return (parts[1], parts[2] or parts[3]) if parts else (typed, "")


def _with_place(problem: Problem) -> Text:
    return Joined(": ", str(problem.place), problem.cause)


class Pasted:
    """Faults are put on the form's `field`."""

    def __init__(self, text: str, field: str, *, commas_divide: bool = False) -> None:
        try:
            with limits.within(limits.LISTS):
                self._listing: Listing = read_pasted(text, commas_divide=commas_divide)
        except RefusedError as error:
            first = error.faults[0]
            raise no(first.code, _with_place(first), first.fix, field=field) from None
        self.players, self.reserves = (
            [_with_club(each) for each in self._listing.of(section)] for section in ("players", "waiting")
        )
        if len(self.players) + len(self.reserves) > MOST_ENTRANTS:
            raise too_many_players()
        if not self.players and not self.reserves:
            others = Joined(" ", *(each.cause for each in not_playing(self._listing)))
            raise no("no_player", Msg("The player's name is missing."), others, field=field)
        typed = [line.strip() for line in text.splitlines() if line.strip()]
        self.is_as_typed = typed == [each.cell.strip() for each in self._listing.of("players")]
        """Each line is one player, letter for letter."""

    def doubts(self) -> list[Text]:
        """What was guessed, and who was left out."""
        return [
            Joined(" ", _with_place(each) if each.place.value else each.cause, each.fix)
            for each in (*self._listing.warnings, *not_playing(self._listing))
        ]


def _with_club(person: Listed) -> Listed:
    name, club = (person.cell, person.club) if person.club else name_and_club(person.cell)
    return person._replace(cell=name, club=clean(club)[:60], team=clean(person.team)[: limits.NAME_LENGTH])


def in_full(person: Listed) -> str:
    return f"{clean(person.cell)} ({person.club})" if person.club else clean(person.cell)


def _numbered(people: Sequence[Listed]) -> Text:
    """Every one, however many: this is what the writer checks."""
    return Joined(" · ", *(f"{at}.\u00a0{in_full(each)}" for at, each in enumerate(people, start=1)))


def as_read(players: Sequence[Listed], waiting: Sequence[Listed] = ()) -> Iterator[Text]:
    if players:
        yield Msg(
            "{count} player: {names}",
            "{count} players: {names}",
            count=len(players),
            names=_numbered(players),
        )
    if waiting:
        yield Msg(
            "{count} player for the waiting list: {names}",
            "{count} players for the waiting list: {names}",
            count=len(waiting),
            names=_numbered(waiting),
        )
    teams: dict[str, list[str]] = {}
    for each in (*players, *waiting):
        if each.team:
            teams.setdefault(each.team, []).append(in_full(each))
    for team, members in teams.items():
        yield Msg("Team {team}: {players}", team=team, players=Joined(", ", *members))
