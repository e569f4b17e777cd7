"""What pairing and seating share: seeds, sizes and lists of people."""

import os
from collections.abc import Mapping, Sequence

from judgedesk._api.sources import Source, read_source
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import refusal, suggest
from judgedesk._sheets.names import Roster
from judgedesk._sheets.people import People, people_named, read_people

PeopleSource = Source | Sequence[str]

_LARGEST_SEED = 10**15  # JSON readers in other languages keep whole numbers exact up to here
_FRESH_SEEDS = 10**9


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8)) % _FRESH_SEEDS
    return within("--seed", seed, 0, _LARGEST_SEED)


def within(name: str, value: int, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        cause = Msg("{key} cannot be “{value}”.", key=name, value=value)
        kind = Msg("a whole number from {least} to {most}", least=least, most=most)
        raise refusal("out_of_range", cause, Msg("It must be {kind}.", kind=kind))
    return value


def too_many(count: int, most: int) -> None:
    if count > most:
        cause = Msg("There are more players than the limit of {most}.", most=most)
        raise refusal("too_many_players", cause, Msg("Check the list, or split the event."))


def people_from(source: PeopleSource, encoding: str | None, most: int, *, of_judges: bool = False) -> People:
    if isinstance(source, Sequence) and not isinstance(source, str | bytes):
        too_many(len(source), most)
        return people_named(source)
    data, name = read_source(source)
    too_many(data.count(b"\n") // 2, most)  # before parsing; up to half the lines may be empty
    people = read_people(data, name, encoding, of_judges=of_judges)
    too_many(len(people.names), most)
    return people


def known(name: str, option: str, *rosters: Roster) -> str:
    for roster in rosters:
        if found := roster.find(name):
            return found
    names = [each for roster in rosters for each in roster.shown.values()]
    cause = Msg("{option} names “{name}”, who is not on the list.", option=option, name=name)
    raise refusal("unknown_player", cause, suggest(name, names[:5000], Msg("Check the name.")))


def teams_note(teams: Mapping[str, Sequence[str]]) -> Text:
    return Msg("Teammates are kept apart: {teams}.", teams=list(teams)) if teams else ""
