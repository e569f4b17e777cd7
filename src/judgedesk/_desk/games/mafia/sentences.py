"""The history's sentences for mafia's own commands."""

from collections.abc import Iterator

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.web.deeds import Deed, Sentences
from judgedesk._events.facts import Entrant
from judgedesk._games.mafia.event.facts import Cut, Evening, Protocol, Ruling, Seat, Voided

_RESULTS = {"red": Msg("red won"), "black": Msg("black won"), "draw": Msg("a draw", context="result")}


def _protocol(deed: Deed) -> Text:
    saved = deed.one("results", Protocol)
    table = deed.table(*saved.at)
    if not saved.latest.confirmed:
        return Msg("saved a draft of {table}", table=table)
    result = _RESULTS[saved.latest.result]
    if saved.before and saved.before.confirmed:
        return Msg("corrected {table}: {result}", table=table, result=result)
    return Msg("confirmed {table}: {result}", table=table, result=result)


def _substitute(deed: Deed) -> Text:
    old, new = deed.moves()[0]
    return Msg(
        "replaced {old} with {new}: {rounds}", old=deed.name(old), new=deed.name(new), rounds=deed.rounds()
    )


def _swap_seat(deed: Deed) -> Text:
    if not deed.moves():
        return Msg("left the seats as they were: {rounds}", rounds=deed.rounds())
    (old, new), tables = (
        deed.moves()[0],
        [deed.table(each.round, each.after.number) for each in deed.reseated()],
    )
    return Msg(
        "gave the seat of {old} to {new}: {tables}", old=deed.name(old), new=deed.name(new), tables=tables
    )


def _assign_judge(deed: Deed) -> Text:
    number, _, table = deed.reseated()[0]
    where = deed.table(number, table.number)
    if table.judge is None:
        return Msg("left {table} without a judge", table=where)
    return Msg("gave {table} to {judge}", table=where, judge=deed.judge(table.judge))


def _keep_apart(deed: Deed) -> Text:
    group = deed.one("apart", tuple[int, ...])
    names = deed.names(group.latest)
    return Msg("kept {names} apart", names=names) if group.after else Msg("let {names} meet", names=names)


def _decline(deed: Deed) -> Text:
    cut = [*deed.of("cut", Cut), *deed.of("semi_cut", Cut)][0].latest
    return Msg(
        "called up {new}, since {old} declined",
        new=deed.name(cut.finalists[-1]),
        old=deed.name(cut.declined[-1]),
    )


def _void(deed: Deed) -> Text:
    game = deed.one("voided", Voided).latest
    return Msg("voided the game at {table}", table=deed.table(game.round, game.table))


def _ruled(deed: Deed, ruling: Ruling) -> Text:
    return Joined(" · ", deed.name(ruling.entrant), [each.clause for each in ruling.charges])


def _decided(deed: Deed) -> Iterator[Text]:
    """The seats and rulings whose approvals changed."""

    def asked(old: Seat, new: Seat) -> Iterator[Text]:
        if (old.extra, old.extra_approval) != (new.extra, new.extra_approval):
            yield Joined(" ", Msg("Extra"), old.extra)
        yield from (each.clause for each in old.charges if each not in new.charges)

    for game in deed.of("results", Protocol):
        seats = zip(
            deed.seated(*game.at), (game.before or game.latest).seats, game.latest.seats, strict=False
        )
        for player, old, new in seats:
            if old != new:
                yield Joined(" · ", deed.name(player), list(asked(old, new)), deed.table(*game.at))
    yield from (_ruled(deed, each.latest) for each in deed.of("rulings", Ruling))


def _decide(deed: Deed) -> Text:
    def approvals(fact: Protocol | Ruling | None) -> int:
        if fact is None:
            return 0
        seats = fact.seats if isinstance(fact, Protocol) else ()
        charges = (
            [each for holder in seats for each in holder.charges]
            if isinstance(fact, Protocol)
            else fact.charges
        )
        given = [*(each.extra_approval for each in seats), *(each.approval for each in charges)]
        return sum(bool(each and each.granted) for each in given)

    changed = [*deed.of("results", Protocol), *deed.of("rulings", Ruling)]
    what = list(_decided(deed))
    if any(approvals(after) > approvals(before) for _, before, after in changed):
        return Msg("approved: {what}", what=what)
    return Msg("refused: {what}", what=what)


def _pick(deed: Deed) -> Text:
    choice = deed.one("evening", Evening)
    before, after = choice.before or Evening(), choice.latest
    if picked := [each for each in after.picked if each not in before.picked]:
        return Msg("put {name} into the next game", name=deed.names(picked))
    return Msg("took {name} out of the next game", name=deed.name(after.resting[-1]))


def _pick_host(deed: Deed) -> Text:
    if relieved := deed.players(lambda each: not each.latest.hosts):
        return Msg("took {name} off hosting", name=relieved)
    chosen = [each.latest.host for each in deed.of("evening", Evening) if each.latest.host]
    return Msg("chose {name} to host", name=deed.names(chosen) or deed.name(deed.one("entrants", Entrant).id))


def _seat_game(deed: Deed) -> Text:
    number, _, table = deed.reseated()[0]
    return Msg("seated {round}: {names}", round=deed.round(number), names=deed.names(table.players))


def _rate(deed: Deed) -> Text:
    number, _, table = deed.reseated()[0]
    game = deed.round(number)
    return Msg("rated {round}", round=game) if table.rated else Msg("left {round} unrated", round=game)


SENTENCES: Sentences = {
    "draw_seating": lambda deed: Msg(
        "drew the seating for {count} round", "drew the seating for {count} rounds", count=len(deed.rounds())
    ),
    "bring_round": lambda deed: Msg("brought in a seating: {rounds}", rounds=deed.rounds()),
    "keep_apart": _keep_apart,
    "substitute": _substitute,
    "keep_in_reserve": lambda deed: Msg(
        "kept {name} as a reserve", name=deed.players(lambda each: each.latest.status == "reserve")
    ),
    "swap_seat": _swap_seat,
    "assign_judge": _assign_judge,
    "make_cut": lambda deed: Msg(
        "seated the final: {names}", names=deed.names(deed.one("cut", Cut).latest.finalists)
    ),
    "make_semifinal": lambda deed: Msg(
        "seated the semifinals: {names}", names=deed.names(deed.one("semi_cut", Cut).latest.finalists)
    ),
    "decline_final": _decline,
    "end_stage": lambda deed: Msg(
        "ended the stage early, and dropped games of {rounds}", rounds=deed.rounds()
    ),
    "save_protocol": _protocol,
    "void_game": _void,
    "give_ruling": lambda deed: Msg(
        "gave a penalty: {what}", what=_ruled(deed, deed.one("rulings", Ruling).latest)
    ),
    "withdraw_ruling": lambda deed: Msg(
        "withdrew a penalty: {what}", what=_ruled(deed, deed.one("rulings", Ruling).latest)
    ),
    "decide": _decide,
    "reconsider": lambda deed: Msg("took back the decision on {what}", what=list(_decided(deed))),
    "drop_request": lambda deed: Msg("went on without the approval: {what}", what=list(_decided(deed))),
    "disqualify": lambda deed: Msg("disqualified {name}", name=deed.name(deed.keys("disqualified")[0].id)),
    "arrive": lambda deed: Msg("added {names} to the queue", names=deed.players()),
    "pick": _pick,
    "pick_host": _pick_host,
    "seat_game": _seat_game,
    "cancel_game": lambda deed: Msg(
        "cancelled the seating of {names}",
        names=deed.names(deed.dropped()[0][1].players),
    ),
    "rate_game": _rate,
}
