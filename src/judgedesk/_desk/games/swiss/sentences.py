"""The history's sentences for the Swiss's own commands."""

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.web.deeds import Changed, Deed, Sentences
from judgedesk._events.facts import Round, Table
from judgedesk._games.swiss.event.event import (
    NO_RESULT,
    Bye,
    Deck,
    KeptApart,
    Result,
    RoundsPlan,
    Ruling,
    Score,
)
from judgedesk._games.swiss.event.matches import INCIDENTS, SANCTIONS


def _score(deed: Deed, at: tuple[int, int], score: Score | None) -> Text:
    first, second = names = deed.names(deed.seated(*at))
    totals = Joined("–", *score.totals) if score and score.totals else "–"
    winner = Msg("{name} won", name=names[score.winner]) if score and score.winner is not None else ""
    return Joined(", ", Joined(" ", first, totals, second), winner)


def _entered(deed: Deed) -> Text:
    results = deed.of("results", Result)
    if len(results) > 1:
        return Msg(
            "entered {count} result: {tables}",
            "entered {count} results: {tables}",
            count=len(results),
            tables=deed.tables(),
        )
    saved = results[0]
    table, result = deed.table(*saved.at), _score(deed, saved.at, saved.latest.score)
    if saved.before and saved.before.score:
        return Msg("corrected {table}: {result}", table=table, result=result)
    return Msg("confirmed {table}: {result}", table=table, result=result)


def _reported(deed: Deed) -> Text:
    saved = deed.one("results", Result)
    if saved.latest.score:
        return _entered(deed)
    claim = [each for each in saved.latest.claims if each not in (saved.before or NO_RESULT).claims]
    table, result = deed.table(*saved.at), _score(deed, saved.at, (claim or saved.latest.claims)[-1].score)
    if saved.latest.is_disputed():
        return Msg("disagreed about {table}: {result}", table=table, result=result)
    return Msg("reported {table}: {result}", table=table, result=result)


def _rulings(deed: Deed) -> list[Text]:
    """Those that were made or withdrawn."""

    def said(result: Changed[Result], ruling: Ruling) -> Text:
        incident = "" if ruling.incident == "other" else INCIDENTS[ruling.incident]
        player = deed.name(deed.seated(*result.at)[ruling.side])
        return Joined(" · ", player, SANCTIONS[ruling.sanction], incident)

    result = deed.one("results", Result)
    fewer, more = sorted(((each or NO_RESULT).rulings for each in (result.before, result.after)), key=len)
    return [said(result, each) for each in [each for each in more if each not in fewer] or more[-1:]]


def _ruled(deed: Deed) -> Text:
    return Msg("ruled at {table}: {what}", table=deed.tables()[0], what=_rulings(deed))


def _pair(deed: Deed, table: Table) -> Text:
    return Joined(" – ", *deed.names(table.players))


def _pairs(deed: Deed) -> list[Text]:
    return [_pair(deed, each.after) for each in deed.reseated() if len(each.after.players) > 1]


def _drawn(deed: Deed) -> Text:
    drawn = deed.of("rounds", Round)[-1]
    name = deed.round(drawn.id)
    return Msg("paired {round} again", round=name) if drawn.before else Msg("paired {round}", round=name)


def _swapped(deed: Deed) -> Text:
    first, second = deed.names(deed.moves()[0])
    return Msg("swapped {first} and {second}", first=first, second=second)


def _fixed(deed: Deed) -> Text:
    fixed = deed.one("fixed_tables", int)
    name = deed.name(fixed.id)
    if fixed.after is None:
        return Msg("freed {name} from a fixed table", name=name)
    return Msg("fixed {name} to table {table}", name=name, table=fixed.after)


def _extended(deed: Deed) -> Text:
    number, _, table = deed.reseated()[0]
    return Msg(
        "set the extra time of {table} to {minutes} min",
        table=deed.table(number, table.number),
        minutes=table.extra_minutes,
    )


def _checked(deed: Deed) -> Text:
    deck = deed.one("decks", Deck)
    name = deed.name(deck.id)
    if deck.latest.checked_by:
        return Msg("checked the deck of {name}", name=name)
    return Msg("marked the deck of {name} as unchecked", name=name)


def _bye(deed: Deed) -> Text:
    bye = deed.one("byes", Bye)
    name, number, points = deed.name(bye.latest.entrant), bye.latest.round, bye.latest.points
    if bye.after is None:
        return Msg("cancelled the bye of {name} in round {round}", name=name, round=number)
    if points is None:
        return Msg("asked for a bye for {name} in round {round}", name=name, round=number)
    return Msg(
        "gave {name} a bye in round {round}, with points: {points}", name=name, round=number, points=points
    )


def _apart(deed: Deed) -> Text:
    group = deed.one("apart", KeptApart)
    names = deed.names(group.latest.players)
    return Msg("kept {names} apart", names=names) if group.after else Msg("let {names} meet", names=names)


def _declined(deed: Deed) -> Text:
    _, before, after = deed.one("declined", frozenset[int])
    old, new = before or frozenset(), after or frozenset()
    if new - old:
        return Msg("took {name} out of the top cut, at their wish", name=deed.names(new - old))
    return Msg("put {name} back in line for the top cut", name=deed.names(old - new))


SENTENCES: Sentences = {
    "set_plan": lambda deed: Msg("changed the plan: {details}", details=deed.details()),
    "fix_table": _fixed,
    "draw_round": _drawn,
    "draw_cut": _drawn,
    "publish_round": lambda deed: Msg("published {round}", round=deed.rounds()),
    "discard_round": lambda deed: Msg("discarded {round}", round=deed.rounds()),
    "end_early": lambda deed: Msg(
        "ended play after round {round}", round=deed.one("plan", RoundsPlan).latest.rounds
    ),
    "swap_players": _swapped,
    "take_bye": lambda deed: Msg("added a table: {pairs}", pairs=_pairs(deed)),
    "add_table": lambda deed: Msg("added a table: {pairs}", pairs=_pairs(deed)),
    "start_clock": lambda deed: Msg("started the clock of {round}", round=deed.rounds()),
    "extend_table": _extended,
    "play_off": lambda deed: Msg("set a play-off: {pairs}", pairs=_pairs(deed)),
    "draw_play_offs": lambda deed: Msg("drew play-offs by lot: {pairs}", pairs=_pairs(deed)),
    "cancel_play_off": lambda deed: Msg(
        "cancelled a play-off: {pairs}", pairs=[_pair(deed, table) for _, table in deed.dropped()]
    ),
    "save_deck": lambda deed: Msg("saved the deck list of {name}", name=deed.name(deed.keys("decks")[0].id)),
    "check_deck": _checked,
    "load_cards": lambda _deed: Msg("changed the card list"),
    "report_result": _reported,
    "enter_result": _entered,
    "enter_results": _entered,
    "rule": _ruled,
    "no_show": _ruled,
    "lift_ruling": lambda deed: Msg(
        "withdrew a ruling at {table}: {what}", table=deed.tables()[0], what=_rulings(deed)
    ),
    "give_bye": _bye,
    "ask_for_bye": _bye,
    "cancel_bye": _bye,
    "pair_apart": _apart,
    "decline_cut": _declined,
}
