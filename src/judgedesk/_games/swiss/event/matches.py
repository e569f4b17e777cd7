"""Commands on results and rulings."""

import datetime
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg
from judgedesk._events.commands import (
    JUDGES,
    Ask,
    AtTable,
    Command,
    ForbiddenError,
    Reason,
    Remark,
    Write,
    no,
)
from judgedesk._events.entrants.listing import admit
from judgedesk._events.facts import Count, Line, Note, Table, table_key
from judgedesk._events.grounds import Grounds
from judgedesk._events.view import View
from judgedesk._events.waiting import make_room
from judgedesk._games.swiss.checks import undecided
from judgedesk._games.swiss.event.cut import follow_winners
from judgedesk._games.swiss.event.event import (
    Claim,
    Incident,
    Result,
    Ruling,
    Sanction,
    Score,
    Side,
    SwissEvent,
)
from judgedesk._games.swiss.record import PLAYOFF, is_swiss

INCIDENTS = {
    "repeated_ids": Msg("Repeated card IDs"),
    "slow_play": Msg("Deliberate slow play"),
    "conduct": Msg("Bad conduct"),
    "no_show": Msg("No-show"),
    "miscount": Msg("Miscounted resources"),
    "other": Msg("Other"),
}
SANCTIONS = {
    "forfeit": Msg("Forfeit"),
    "expulsion": Msg("Expulsion"),
    "note": Msg("Noted, with no change to the score"),
}


class _Scoring(AtTable):
    score_a: Annotated[Count, Ask(Msg("Casualties inflicted by {a}", a="{a}"))]
    score_b: Annotated[Count, Ask(Msg("Casualties inflicted by {b}", b="{b}"))]
    winner: Annotated[
        Literal["", "a", "b"],
        Ask(
            Msg("Winner"),
            Msg("Name one only after a concession, or to settle equal totals."),
            options={"": Msg("By the totals"), "a": "{a}", "b": "{b}"},
        ),
    ] = ""

    def score(self, write: Write[SwissEvent], table: Table) -> Score:
        if len(table.players) < 2:
            raise no("bye", Msg("A bye has no result."))
        totals, winner = (self.score_a, self.score_b), {"": None, "a": 0, "b": 1}[self.winner]
        if not is_swiss(self.round) and winner is None and self.score_a == self.score_b:
            problem = undecided(self.round)
            where = write.event.table_name(self.round, self.table)
            raise no(problem.code, Joined(": ", where, problem.cause), field="winner")
        if winner is not None and totals[winner] < totals[1 - winner]:
            cause = Msg(
                "{player} is the winner with the lower total, and so wins by 0.",
                player=write.before.names[table.players[winner]],
            )
            write.questions += [cause, Msg("Check whether the totals are swapped.")]
        # Naming the player with the higher total adds nothing, and must not make two reports differ.
        return Score(totals, None if winner is not None and totals[winner] > totals[1 - winner] else winner)


def _as_fields(score: Score | None) -> dict[str, Any]:
    if score is None or score.totals is None:
        return {}
    return {
        "score_a": score.totals[0],
        "score_b": score.totals[1],
        "winner": {None: "", 0: "a", 1: "b"}[score.winner],
    }


class ReportResult(_Scoring):
    action = "report_result"
    title = Msg("Report the result")
    explains = Msg(
        "It counts once your opponent confirms it. If you disagree, the referee decides. At time, "
        "the totals stand."
    )
    who = frozenset({"player"})

    def perform(self, write: Write[SwissEvent]) -> None:
        event, table = write.event, write.table(self.round, self.table)
        if write.actor.entrant not in table.players:
            raise ForbiddenError
        if event.is_settled(self.round, table):
            raise no(
                "settled",
                Msg("This result is confirmed."),
                Msg("If it is wrong, tell the referee, or appeal."),
            )
        side, score, result = (
            table.players.index(write.actor.entrant),
            self.score(write, table),
            event.result(self.round, self.table),
        )
        claims = (*(each for each in result.claims if each.side != side), Claim(side, score))
        agreed = len(claims) > 1 and claims[0].score == score
        event.results[table_key(self.round, self.table)] = replace(
            result, claims=claims, score=score if agreed else None
        )


class EnterResult(_Scoring):
    action = "enter_result"
    title = Msg("Enter the result")
    who = JUDGES

    seen: Line = ""
    reason: Annotated[Note, Ask(Msg("Reason"), Msg("Needed only to correct a confirmed result."))] = ""

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        result = view.event.result(given.get("round"), given.get("table"))
        only_claim = result.claims[0].score if len(result.claims) == 1 else None
        return _as_fields(result.score or only_claim) | {
            "seen": view.event.seen(given.get("round"), given.get("table"))
        }

    def perform(self, write: Write[SwissEvent]) -> None:
        table, result = write.table(self.round, self.table), write.event.result(self.round, self.table)
        score = self.score(write, table)
        if score == result.score:
            return
        write.unchanged_since(self.seen, self.round, self.table)
        if result.score:
            write.correcting(self.reason)
        write.event.results[table_key(self.round, self.table)] = replace(result, score=score)
        follow_winners(write, self.round)


class EnterResults(Command):
    action = "enter_results"
    title = Msg("Enter several results")
    who = JUDGES

    results: Annotated[tuple[EnterResult, ...], Meta(max_length=1000)]

    def grounds(self, view: View[Any]) -> Grounds:
        return {key: ground for each in self.results for key, ground in each.grounds(view).items()}

    def insisting(self, view: View[Any], reason: str) -> Self:
        return replace(self, results=tuple(each.insisting(view, reason) for each in self.results))

    def perform(self, write: Write[SwissEvent]) -> None:
        for each in self.results:
            each.perform(write)


def _add_ruling(write: Write[SwissEvent], number: int, table: int, ruling: Ruling) -> None:
    result: Result = write.event.result(number, table)
    if ruling.side >= len(write.table(number, table).players):
        raise no("bye", Msg("A bye has no result."), field="side")
    if (
        any(
            (each.side, each.sanction) == (ruling.side, ruling.sanction) != (each.side, "note")
            for each in result.rulings
        )
        or len(result.rulings) > 40
    ):
        raise no("ruled_already", Msg("This ruling is on record already."))
    write.event.results[table_key(number, table)] = replace(result, rulings=(*result.rulings, ruling))
    follow_winners(write, number)
    if write.event.result(number, table).is_absent(ruling.side) and not result.is_absent(ruling.side):
        player = write.table(number, table).players[ruling.side]
        if not _plays_later(write.event, player, number):
            write.change_entrant(player, status="left", arrived=False)


def _plays_later(event: SwissEvent, player: int, number: int) -> bool:
    """Then an absence from this round says nothing about whether they are here now."""
    return number != PLAYOFF and any(
        later > number and player in table.players for later, _, table in event.tables()
    )


class Rule(AtTable):
    action = "rule"
    title = Msg("Make a ruling")
    explains = Msg("A forfeit replaces the totals, even after later rounds. Pairings already played stand.")
    who = JUDGES

    side: Annotated[Side, Ask(Msg("Against"), options={0: "{a}", 1: "{b}"}, widget="radio")]
    incident: Annotated[Incident, Ask(Msg("What happened"), options=INCIDENTS)]
    sanction: Annotated[Sanction, Ask(Msg("Decision"), options=SANCTIONS, widget="radio")]
    note: Remark = ""

    def perform(self, write: Write[SwissEvent]) -> None:
        if self.incident == "miscount" and self.sanction != "note":
            raise no(
                "miscount",
                Msg("A miscount is made up on the table, and never changes the score."),
                field="sanction",
            )
        _add_ruling(
            write,
            self.round,
            self.table,
            Ruling(self.side, self.sanction, self.incident, self.note, write.actor.name),
        )
        write.previews = self.sanction != "note"
        player = write.table(self.round, self.table).players[self.side]
        name = write.before.names[player]
        if self.sanction == "expulsion":
            write.questions.append(
                Msg("{player} loses this match, is not paired again, and gets no rank.", player=name)
            )
        elif write.event.entrants[player].status != write.before.event.entrants[player].status:
            write.questions.append(Msg("{player} is not paired again until they check in.", player=name))


class NoShow(AtTable):
    action = "no_show"
    title = Msg("Forfeit a no-show")
    who = JUDGES

    side: Side

    def perform(self, write: Write[SwissEvent]) -> None:
        table, played = write.table(self.round, self.table), write.event.rounds[self.round]
        since, minutes = played.started or played.published_at, write.rules.no_show_minutes
        if since and write.now < since + datetime.timedelta(minutes=minutes):
            write.questions.append(
                Msg(
                    "The round began less than {count} minute ago.",
                    "The round began less than {count} minutes ago.",
                    count=minutes,
                )
            )
        write.previews = write.event.result(self.round, self.table).score is not None
        _add_ruling(
            write, self.round, self.table, Ruling(self.side, "forfeit", "no_show", by=write.actor.name)
        )
        if any(claim.side == self.side for claim in write.event.result(self.round, self.table).claims):
            name = write.before.names[table.players[self.side]]
            write.questions.append(Msg("{player} has reported a result from this table.", player=name))


class LiftRuling(AtTable):
    action = "lift_ruling"
    title = Msg("Withdraw the ruling")
    who = JUDGES

    side: Side
    sanction: Sanction
    reason: Reason

    def perform(self, write: Write[SwissEvent]) -> None:
        result, key = write.event.result(self.round, self.table), table_key(self.round, self.table)
        kept = tuple(
            each for each in result.rulings if (each.side, each.sanction) != (self.side, self.sanction)
        )
        if kept == result.rulings:
            raise no("unknown_ruling", Msg("There is no such ruling."))
        write.event.results[key] = replace(result, rulings=kept)
        if write.event.results[key] == Result():
            del write.event.results[key]
        write.previews = True
        follow_winners(write, self.round)
        if self.sanction == "forfeit" and result.is_absent(self.side):
            self._bring_back(write, write.table(self.round, self.table).players[self.side])

    def _bring_back(self, write: Write[Any], player: int) -> None:
        """The forfeit dropped them, so withdrawing it takes that back too."""
        event = write.event
        has_gone_since = _plays_later(event, player, self.round) or player in event.thrown_out()
        if event.entrants[player].status == "left" and not has_gone_since:
            admit(write, player)
            write.questions.append(
                Msg("{player} is checked in again, and will be paired.", player=write.before.names[player])
            )
            make_room(write)


COMMANDS = (ReportResult, EnterResult, EnterResults, Rule, NoShow, LiftRuling)
