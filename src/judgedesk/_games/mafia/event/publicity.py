"""What spectators may know of a mafia event."""

from collections.abc import Iterator

from msgspec.structs import replace

from judgedesk._events.publicity import OF_ANY_EVENT, Fields, Listing, Publicity, withhold_arrivals
from judgedesk._events.view import View
from judgedesk._games.mafia.event import facts
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.logs import TableLog, game_key, in_force
from judgedesk._games.mafia.event.protocols import penalties_of
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.state import Settings
from judgedesk._games.mafia.record import DEAL

_STAND_IN = facts.Protocol(
    tuple(facts.Seat(role) for role, count in DEAL.items() for _ in range(count)),  # type: ignore[arg-type]
    "red",
    confirmed=True,
)
_STEPS: dict[type[steps.Step], str] = {
    steps.Deal: "roles nine",
    steps.Next: "",
    steps.Nominate: "seat",
    steps.Withdraw: "",
    steps.Vote: "seats",
    steps.Lift: "seats carried",
    steps.Shoot: "shots",
    steps.Check: "seat",
    steps.BestMove: "seats reds",
    steps.Foul: "seat technical critical",
    steps.Remove: "seat critical",
    steps.Forfeit: "seat",
    steps.Concede: "team",
    steps.Override: "out back result vote_cancelled roles pardon nominees floor night reinstate",
}
_UNTOLD = (steps.Note, steps.Clock)

_LISTING: Listing = {
    MafiaEvent: Fields(
        f"{OF_ANY_EVENT} rulings voided disqualified cut semi_cut evening only_final", private="apart"
    ),
    facts.Protocol: Fields(
        "seats result first_killed best_move best_move_hits lift_cap note confirmed named_red",
        private="answers",
    ),
    facts.Seat: Fields("role left extra extra_approval charges minus discipline comment withheld bonuses"),
    facts.Charge: Fields("clause amount waived approval"),
    facts.Approval: Fields("by granted", private="note"),
    facts.Ruling: Fields("entrant stage charges discipline", private="note"),
    facts.Voided: Fields("round table", blank={"protocol": _STAND_IN, "reason": ""}),
    facts.Evening: Fields("picked resting host"),
    facts.Cut: Fields("finalists seed drawn_among", private="declined"),
    TableLog: Fields("game settings steps", private="devices leftovers players revisions"),
    Settings: Fields(
        "speech_seconds short_speech_seconds best_move_seconds free_seating_seconds check_seconds "
        "withdraw_nomination lift_three_of_nine first_killed_after_miss technical_fouls leave_on_day_0 "
        "first_killed_names colours_named"
    ),
    **{step: Fields(names, private="at") for step, names in _STEPS.items()},
}


def _withhold(view: View[MafiaEvent], copy: MafiaEvent) -> None:
    copy.results = {key: each for key, each in copy.results.items() if each.confirmed}
    if not (copy.rounds or copy.evening):
        withhold_arrivals(copy)
    copy.disqualified = dict.fromkeys(copy.disqualified, "")
    if copy.progress.frozen:
        copy.results = dict.fromkeys(copy.results, _STAND_IN)
        copy.rulings, copy.cut, copy.semi_cut = {}, None, None
    # Away from a table, a penalty that waits or was refused is between the staff and the player.
    rulings = {
        number: replace(each, charges=tuple(one for one in each.charges if penalties_of([one], view.rules)))
        for number, each in copy.rulings.items()
    }
    copy.rulings = {number: each for number, each in rulings.items() if each.charges or each.discipline}


def _games_told(copy: MafiaEvent) -> Iterator[str]:
    return (game_key(copy, number, table.number) for number, _, table, _ in copy.confirmed(unrated=True))


def _told(log: TableLog) -> TableLog:
    return replace(log, steps=[each for each in in_force(log.steps) if not isinstance(each, _UNTOLD)])


PUBLICITY = Publicity(_LISTING, _withhold, _games_told, _told)
