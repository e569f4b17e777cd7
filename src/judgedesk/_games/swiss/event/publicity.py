"""What spectators may know of a Swiss event."""

from msgspec.structs import replace

from judgedesk._events.facts import Table, table_key
from judgedesk._events.publicity import OF_ANY_EVENT, Fields, Listing, Publicity, withhold_arrivals
from judgedesk._events.view import View
from judgedesk._games.swiss.decks.card_list import Card
from judgedesk._games.swiss.event import event as facts
from judgedesk._games.swiss.event.event import FOR_THIRD, STATED_BYES, Result, SwissEvent
from judgedesk._games.swiss.record import MOST_ROUNDS, SEMIFINAL, is_cut

_LISTING: Listing = {
    SwissEvent: Fields(
        f"{OF_ANY_EVENT} plan decks card_list byes declined", private="fixed_tables paired_on apart yielded"
    ),
    facts.RoundsPlan: Fields("mode rounds minutes", private="override"),
    Result: Fields("score claims rulings"),
    facts.Score: Fields("totals winner"),
    facts.Claim: Fields(blank={"side": 0, "score": facts.Score(None)}),  # their number says “Reported”
    facts.Ruling: Fields("side sanction incident by", private="note"),
    facts.Deck: Fields("cards checked_by typed faction"),
    Card: Fields("id type cost factions preset name"),
    facts.Bye: Fields("entrant round points"),
}


def _withhold(view: View[SwissEvent], copy: SwissEvent) -> None:
    if copy.progress.status != "final":  # only then do the players' pages show their decks
        copy.decks, copy.card_list = {}, ()
    withhold_arrivals(copy)
    _withhold_wishes(view.event, copy)
    for number, _, table in copy.tables():
        if result := copy.results.get(key := table_key(number, table.number)):
            if copy.progress.frozen:
                copy.results[key] = _stand_in(copy, number, table)
            elif result.claims and copy.is_settled(number, table):
                copy.results[key] = replace(result, claims=())
    copy.results = {key: each for key, each in copy.results.items() if each != facts.NO_RESULT}


def _withhold_wishes(event: SwissEvent, copy: SwissEvent) -> None:
    """The standings say that some are kept apart, or are given byes, but not who."""
    copy.apart = {1: facts.KeptApart(())} if event.apart else {}
    taken = {table.number - STATED_BYES for _, _, table in copy.tables()}
    copy.byes = {
        number: replace(each, points="0") if copy.progress.frozen else each
        for number, each in copy.byes.items()
        if number in taken
    }
    if not copy.byes and any(each.points for each in event.byes.values()):
        copy.byes = {1: facts.Bye(min(copy.entrants), MOST_ROUNDS, "0")}


def _stand_in(copy: SwissEvent, number: int, table: Table) -> Result:
    """The list of players says who is expelled, even while the standings are hidden."""
    result = copy.result(number, table.number)
    if len(table.players) > 1 and not copy.is_settled(number, table):
        return Result(claims=result.claims)
    if expelled := sorted({each.side for each in result.rulings if each.sanction == "expulsion"}):
        return Result(rulings=tuple(facts.Ruling(side, "expulsion") for side in expelled))
    if len(table.players) < 2:
        return facts.NO_RESULT
    return Result(facts.Score((0, 0), _seen_to_win(copy, number, table) if is_cut(number) else 0))


def _seen_to_win(copy: SwissEvent, number: int, table: Table) -> int:
    """The side that a knockout's later pairings show to have gone through, or else the first."""
    first, second = table.players
    later = (each for after in copy.cut_rounds() if after > number for each in copy.rounds[after].tables)
    for each in later:
        is_for_losers = number == SEMIFINAL and each.label == FOR_THIRD
        if (first if is_for_losers else second) in each.players:
            return 1
    return 0


PUBLICITY = Publicity(_LISTING, _withhold)
