"""What a caller asks of a Swiss draw, joined to what the file had asked already."""

from collections.abc import Mapping, Sequence

from judgedesk._api.draws import known, within
from judgedesk._core.i18n import Msg
from judgedesk._core.kinds import POINTS
from judgedesk._core.problems import Problem, refusal
from judgedesk._games.swiss.apart import clubs_last_round, holds_in
from judgedesk._games.swiss.record import (
    MOST_ROUNDS,
    Apart,
    Entered,
    Match,
    Record,
    entries_of,
    wishes_of,
)
from judgedesk._games.swiss.rules import Rules
from judgedesk._sheets.names import Roster
from judgedesk._sheets.people import People


def with_wishes(
    record: Record,
    rules: Rules,
    roster: Roster,
    listed: People | None,
    number: int,
    apart: Sequence[Sequence[str]],
    apart_rounds: int | None,
    byes: Mapping[str, object],
    warnings: list[Problem],
) -> Record:
    """For the round `number`. A group that is named again takes its new last round."""
    saved = wishes_of(record)

    def player(typed: str, option: str) -> str:
        found = known(typed, option, roster, *([listed.roster] if listed else []))
        return roster.find(found) or found

    if apart_rounds is not None:
        within("--apart-rounds", apart_rounds, 1, MOST_ROUNDS)
        if not apart:
            cause = Msg("--apart-rounds goes only with --apart.")
            raise refusal("bad_options", cause, Msg("For clubs, use --set clubs_apart=N."))
    groups = {frozenset(each.players): each for each in saved.apart}
    for typed in apart:
        players = tuple(dict.fromkeys(player(name, "--apart") for name in typed))
        if len(players) < 2:
            cause = Msg("--apart {names} does not name two different players.", names=",".join(typed))
            raise refusal("bad_apart", cause, Msg("Write it as in --apart Owl,Comet."))
        groups[frozenset(players)] = Apart(players, apart_rounds)

    clubs = dict(saved.clubs)
    if rules.clubs_apart and listed:
        clubs |= {roster.find(name) or name: club for name, club in listed.clubs.items()}
    if holds_in(clubs_last_round(rules), number) and not clubs:
        cause = Msg("Clubmates are to be kept apart, but no player's club is known.")
        warnings.append(
            Problem(
                "no_clubs", cause, Msg("Give --players a list with a column “club”."), rules.cites.pairing
            )
        )

    stated = list(saved.byes)
    for name, points in byes.items():
        _add_bye(stated, record, rules, number, player(name, "--bye"), points)
    return Entered(
        record, entries_of(record), saved._replace(apart=list(groups.values()), clubs=clubs, byes=stated)
    )


def _add_bye(
    stated: list[Match], record: Record, rules: Rules, number: int, player: str, points: object
) -> None:
    try:
        bye = Match(number, player, stated=POINTS.read(points))
    except ValueError:
        cause = Msg("{key} cannot be “{value}”.", key=f"--bye {player}", value=points)
        raise refusal(
            "bad_bye", cause, Msg("It must be {kind}.", kind=POINTS.expected), rules.cites.bye
        ) from None
    if any(player in match.expelled for match in record):
        cause = Msg("Expelled, and so not paired: {players}.", players=player)
        raise refusal("bad_bye", cause, clause=rules.cites.expulsion)
    earlier = next((each for each in stated if (each.round, each.player_a) == (number, player)), None)
    if earlier is None:
        stated.append(bye)
    elif earlier != bye:
        cause = Msg(
            "{player} already has a bye in this round, for {points}.", player=player, points=earlier.stated
        )
        raise refusal("bad_bye", cause, Msg("Correct one of them."), rules.cites.bye)
