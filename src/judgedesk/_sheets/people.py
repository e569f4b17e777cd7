"""The people of a list, each once, for a draw."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import NOWHERE, Place, Problem, RefusedError
from judgedesk._sheets.names import Roster, clean, key

if TYPE_CHECKING:  # a round that is paired from its results alone reads no list, and starts sooner
    from judgedesk._sheets.lines import Listed
    from judgedesk._sheets.listing import Listing


class People(NamedTuple):
    names: list[str]
    teams: dict[str, list[str]]
    """By the first spelling of each team's name."""
    roster: Roster
    warnings: list[Problem]
    clubs: dict[str, str]
    """By player."""


def people_named(names: Sequence[str]) -> People:
    from judgedesk._sheets.lines import Listed

    return _people([Listed(name, "", at) for at, name in enumerate(names)], NOWHERE, [])


def read_people(data: bytes, file: str, encoding: str | None, *, of_judges: bool = False) -> People:
    """The list's players, or its judges. In a list with no section for judges, everyone counts as one."""
    from judgedesk._sheets.listing import read_file

    listing = read_file(data, file, encoding, of_judges=of_judges)
    if of_judges:
        return _people(listing.of("judges") or listing.of("players"), listing.place, listing.warnings)
    warnings = [*listing.warnings, *not_playing(listing)]
    if waiting := [clean(each.cell) for each in listing.of("waiting")]:
        cause = Msg("These are reserves, and are left out of the draw: {players}.", players=waiting)
        fix = Msg("To let one play, move the name up among the players.")
        warnings.append(Problem("reserves_wait", cause, fix, place=listing.place))
    return _people(listing.of("players"), listing.place, warnings)


def not_playing(listing: "Listing") -> list[Problem]:
    """Names everyone whom the list has as neither a player nor a reserve."""
    found = []
    if judges := [clean(each.cell) for each in listing.of("judges")]:
        cause = Msg("These are listed as judges or staff, not as players: {names}.", names=judges)
        found.append(Problem("judges_listed", cause, place=listing.place))
    if absent := [clean(each.cell) for each in listing.of("absent")]:
        cause = Msg("These are listed as not playing, and are left out: {names}.", names=absent)
        found.append(Problem("absent_listed", cause, place=listing.place))
    return found


def told_apart(listed: list["Listed"]) -> list["Listed"]:
    """Two with one nickname are shown with their clubs, as at the desk."""
    sharing = Counter(key(clean(each.cell)) for each in listed) if any(each.club for each in listed) else {}
    return [
        each._replace(cell=f"{each.cell.strip()} ({each.club.strip()})")
        if each.club and sharing[key(clean(each.cell))] > 1
        else each
        for each in listed
    ]


def _people(listed: list["Listed"], place: Place, warnings: list[Problem]) -> People:
    listed = told_apart(listed)
    roster = Roster(Counter(each.cell for each in listed), place)
    rows: dict[str, int] = {}
    spelled: dict[str, str] = {}
    teams: dict[str, list[str]] = {}
    clubs: dict[str, str] = {}
    faults = []
    for each in listed:
        name = roster.by_cell[each.cell]
        if isinstance(name, str) and name not in rows:
            rows[name] = each.row
            if club := each.club and clean(each.club):
                clubs[name] = club
            if team := each.team and clean(each.team):
                teams.setdefault(spelled.setdefault(key(team), team), []).append(name)
            continue
        if isinstance(name, str):
            cause = Msg("{player} is already on the list, in row {row}.", player=name, row=rows[name] + 1)
            name = Problem(
                "listed_twice", cause, Msg("Remove one, or add a club or a city to tell them apart.")
            )
        faults.append(name.at(place._replace(row=each.row + 1, value=each.cell.strip())))
    if faults:
        raise RefusedError(*faults)
    return People(list(rows), teams, roster, warnings + roster.warnings, clubs)
