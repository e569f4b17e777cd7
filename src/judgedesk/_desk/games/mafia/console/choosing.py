"""A judge's decision on another version of a game's log: keep the log, merge the two, or use the other."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.exceptions import BadRequest
from django.http import QueryDict

from judgedesk._core.i18n import Msg, Text, speaking
from judgedesk._desk.games.mafia.console import comparing, records
from judgedesk._desk.games.mafia.console.comparing import Side
from judgedesk._desk.games.mafia.console.proposing import agrees
from judgedesk._desk.storage import store
from judgedesk._desk.web.visit import Visit
from judgedesk._events.facts import table_key
from judgedesk._events.grounds import Difference, StaleError
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.logs import TableLog, Version, game_key, in_force, reviewed, table_of
from judgedesk._games.mafia.play.course import followed
from judgedesk._games.mafia.play.merging import merged
from judgedesk._games.mafia.play.steps import Step


class Question(NamedTuple):
    sides: tuple[Side, Side]
    follows: list[Text]


class UnaskedError(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__()
        self.question = question


def _chosen(log: TableLog, version: Version, posted: QueryDict) -> Sequence[Step]:
    if "use" in posted:
        return version.steps
    if "merge" not in posted:
        return log.steps
    ticked = set(posted.getlist("add"))
    wanted = {number for number in range(len(version.steps) + 1) if str(number) in ticked}
    return merged(log.steps, version.steps, log.settings, version.known(), wanted).steps


def _for_the_table(
    visit: Visit[MafiaEvent], log: TableLog, version: Version, chosen: Sequence[Step]
) -> list[Text]:
    """What follows for the players and the protocol, as the event is under the lock."""
    view, (number, table) = store.view_of(store.locked(visit.stored)), table_of(log.game)
    event = view.event
    seated = event.rounds[number].table(table) if number in event.rounds else None
    if seated is None or game_key(event, number, table) != log.game:
        return [Msg("They belong to an earlier game at this table.")]
    names = comparing.names_at(view, seated)
    follows = comparing.other_players(version.leftover.players if version.leftover else (), names)
    protocol = event.results.get(table_key(number, table))
    if protocol and protocol.confirmed:
        is_same = agrees(protocol, followed(chosen, log.settings).state, len(names))
        follows += [
            Msg(
                "This game is confirmed. Its public story will change, but its protocol and points will not."
            ),
            Msg("Open the protocol afterwards, and check its penalties.")
            if is_same
            else Msg(
                "The protocol will then differ from the log. To change the points, correct it afterwards."
            ),
        ]
    return follows


def choose(visit: Visit[MafiaEvent], logs: Sequence[TableLog]) -> None:
    """Raises StaleError or UnaskedError, with nothing written."""
    posted = visit.request.POST
    game, _, name = posted.get("leftover", "").partition("/")
    opened = next((each for each in logs if each.game == game), None)
    if opened is None:
        raise BadRequest

    def decided(log: TableLog) -> TableLog:
        moved = comparing.moved_since(posted.get("end", ""), log)
        if (seen := posted.get("seen", "")) != comparing.leftovers_seen(log):
            moved.append(
                Difference(
                    Msg("The late steps"),
                    seen[:100].replace(" ", " + "),
                    comparing.leftovers_seen(log).replace(" ", " + "),
                )
            )
        if moved:
            raise StaleError(moved)
        version = next((each for each in log.versions() if each.name == name), None)
        if version is None:
            raise BadRequest
        ours, chosen = in_force(log.steps), in_force(_chosen(log, version, posted))
        if chosen != ours:
            follows = _for_the_table(visit, log, version, chosen)
            if "use" in posted and chosen[: len(ours)] != ours:
                follows.insert(
                    0, Msg("This undoes part of the log. The log as it is now can be chosen again.")
                )
            if follows and posted.get("agreed") != agreement(follows):
                raise UnaskedError(Question(comparing.sides(log, ours, chosen), follows))
        return reviewed(log, version, chosen, visit.actor.name, records.milliseconds())

    records.change_locked(visit.stored, opened, decided)


def agreement(follows: Sequence[Text]) -> str:
    """A digest of the warnings that the judge agreed to. If they have changed since, we ask again."""
    with speaking("en"):
        return store.digest_of([str(each) for each in follows])[:16]
