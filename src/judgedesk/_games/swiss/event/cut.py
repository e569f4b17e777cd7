"""Commands on the top cut, and what keeps its later matches true to the earlier ones."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import RefusedError
from judgedesk._events.commands import SENIORS, Ask, Command, Options, Seed, Write, no
from judgedesk._events.facts import Count, Id, Round, Table
from judgedesk._events.grounds import Grounds, draw, standings
from judgedesk._events.view import View
from judgedesk._games.swiss.cut.seeding import Seeding, seeding
from judgedesk._games.swiss.event import drafts
from judgedesk._games.swiss.event.event import FOR_THIRD, SwissEvent
from judgedesk._games.swiss.event.playoffs import ranking
from judgedesk._games.swiss.event.tables import break_up, remove_tables
from judgedesk._games.swiss.record import FINAL, THIRD, Match, is_cut, is_swiss


def willing(view: View[SwissEvent]) -> set[str]:
    """Those who may be in the cut: here, ranked, and not declining."""
    ranks, event = ranking(view).swiss_ranks, view.event
    return {
        view.names[each]
        for each in event.present()
        if ranks.get(view.names[each]) and each not in event.declined
    }


def seeds(view: View[SwissEvent], seed: int = 0) -> Seeding:
    table = ranking(view)
    return seeding(table.merits, willing(view), view.rules.top_cut or table.bracket.size, seed)


def due(view: View[SwissEvent]) -> list[Match]:
    """One who has left is still paired, so that a referee records the forfeit. One who is expelled is not."""
    gone = {view.names[each] for each in view.thrown_out()}
    return view.event.bracket(view.names, view.rules).due(gone)


def round_of(match: Match) -> int:
    """The match for third is played beside the final."""
    return FINAL if match.round == THIRD else match.round


def can_be_seeded_again(event: SwissEvent) -> bool:
    played = event.cut_rounds()
    return (
        len(played) == 1 and event.can_change(played[0]) and all(is_cut(at) for at, _ in event.open_tables())
    )


def _seat(write: Write[SwissEvent], matches: Sequence[Match], seed: int | None = None) -> None:
    """The tables stay in the bracket's order, whatever their numbers."""
    event, number = write.event, round_of(matches[0])
    if number not in event.rounds:
        event.rounds[number] = Round((), stage="final", seed=seed, published_at=write.now)
    there = event.rounds[number].tables
    taken = {table.number for table in there}
    tables = {}
    for match in sorted(matches, key=lambda each: not each.player_b):
        players = tuple(write.before.ids[name] for name in match.players())
        label = FOR_THIRD if match.round == THIRD else None
        tables[match] = Table(drafts.table_for(event, players, taken), players, label=label)
        taken.add(tables[match].number)
    write.change_round(number, tables=(*there, *(tables[each] for each in matches)))


def _refuse_open_tables(event: SwissEvent) -> None:
    if waiting := event.open_tables():
        named = (event.table_name(number, table.number) for number, table in waiting[:5])
        raise no("open_table", Msg("The last round is not finished."), Joined("; ", *named))


def _begin(write: Write[SwissEvent], view: View[SwissEvent], seed: int) -> None:
    event, drawn = write.event, seeds(view, seed)
    if len(drawn.seeds) < 2:
        raise no("too_few_players", Msg("Fewer than two players are left to pair."))
    write.questions += (each.text for each in event.open_appeals())
    if drawn.on_the_line:
        write.questions.append(Joined(" ", drawn.tie_on_the_line(), Msg("The lot will decide.")))
    if len(drawn.seeds) < view.rules.top_cut:
        write.questions.append(
            Msg(
                "Only {count} player can play the top {size}, so it is smaller, or the best get a bye.",
                "Only {count} players can play the top {size}, so it is smaller, or the best get a bye.",
                count=len(drawn.seeds),
                size=view.rules.top_cut,
            )
        )
    if away := passed_over(view, drawn.seeds):
        write.questions.append(Msg("Not here, and so replaced by the next: {players}.", players=away))
    _seat(write, drawn.matches(), seed)


def passed_over(view: View[SwissEvent], seeded: Sequence[str]) -> list[str]:
    """Those who would be in the cut if they were here."""
    ranks, here = ranking(view).swiss_ranks, willing(view)
    lowest = max((ranks[each] or 0 for each in seeded), default=0)
    return [
        each
        for each, rank in ranks.items()
        if rank and rank <= lowest and each not in here and view.ids[each] not in view.event.declined
    ]


class DrawCut(Command):
    action = "draw_cut"
    title = Msg("Pair the top cut's next round")
    explains = Msg("The players see it at once.")
    who = SENIORS

    round: Count | None = None
    """Where it is given, any other round is refused."""
    again: bool = False
    """Seeds the first round afresh."""
    seed: Seed = None

    def grounds(self, view: View[Any]) -> Grounds:
        return standings(view) | (draw(view, self.round or 0) if self.again else {})

    def perform(self, write: Write[SwissEvent]) -> None:
        event = write.event
        if self.again:
            _seed_again(write, write.before)
            return
        _refuse_open_tables(event)
        if not event.cut_rounds():
            self._refuse_too_early(write)
            _begin(write, write.before, write.chance if self.seed is None else self.seed)
        elif matches := due(write.before):
            write.questions += (each.text for each in event.open_appeals())
            _seat(write, matches)
        else:
            raise no("event_over", Msg("The top cut has no match left to pair."))
        if self.round and event.rounds.get(self.round) == write.before.event.rounds.get(self.round):
            cause = Msg("This is not the next round: it may have been paired already.")
            raise no("round_exists", cause, Msg("Reload the page."))

    def _refuse_too_early(self, write: Write[SwissEvent]) -> None:
        event, last = write.event, write.event.last_round()
        if not write.rules.top_cut:
            raise no("no_cut", Msg("This event has no top cut."), Msg("Choose one in the rules' settings."))
        if last < event.planned(write.rules) or not event.rounds[last].published:
            raise no("unfinished", Msg("The top cut comes after the last Swiss round."))
        if fault := event.closing_fault(write.rules):
            raise RefusedError(fault)


def _seed_again(write: Write[SwissEvent], view: View[SwissEvent]) -> None:
    """With the same lot as before, so that a tie is not drawn for twice."""
    event = write.event
    if not can_be_seeded_again(event):
        cause = Msg(
            "The top cut can be seeded again only while it has no result, and no other table is open."
        )
        raise no("round_stands", cause, Msg("A player who will not play on forfeits their match."))
    (number,) = event.cut_rounds()
    old, drawn = event.rounds[number], seeds(view, event.rounds[number].seed or 0)
    pairs = (
        [tuple(view.ids[name] for name in each.players()) for each in drawn.matches()]
        if drawn.seeds[1:]
        else []
    )
    if pairs != [table.players for table in old.tables]:
        break_up(write, number, old.tables)
        del event.rounds[number]
        if pairs:
            _begin(write, view, old.seed or 0)


def _from_the_top(view: View[Any]) -> Options:
    order = dict.fromkeys((*ranking(view).swiss_ranks, *view.ids))
    return [(view.ids[name], name) for name in order]


class DeclineCut(Command):
    action = "decline_cut"
    title = Msg("A player declines the top cut")
    explains = Msg("The next in the table takes their place. They keep their points, and rank below the cut.")
    who = SENIORS

    entrant: Annotated[Id, Ask(Msg("Player"), options=_from_the_top)]
    takes_back: bool = False

    def grounds(self, view: View[Any]) -> Grounds:
        return {key: each for number in view.event.cut_rounds() for key, each in draw(view, number).items()}

    def perform(self, write: Write[SwissEvent]) -> None:
        event = write.event
        write.entrant(self.entrant)
        if not (write.rules.top_cut or event.cut_rounds()):
            raise no("no_cut", Msg("This event has no top cut."), Msg("Choose one in the rules' settings."))
        declined = (
            set(event.declined) - {self.entrant} if self.takes_back else {*event.declined, self.entrant}
        )
        event.declined = tuple(sorted(declined))
        if event.cut_rounds() and event.declined != write.before.event.declined:
            _seed_again(write, View(event.draft()))


def follow_winners(write: Write[SwissEvent], number: int) -> None:
    """After a result in this round has changed, each later match gets the players that it should have."""
    event, names, rules = write.event, write.before.names, write.rules
    if not is_cut(number):
        if is_swiss(number) and event.cut_rounds():
            write.questions.append(
                Msg("The top cut is paired already, and this does not change its matches.")
            )
        return
    before = write.before.event.bracket(names, rules)
    then = {slot.match: slot.entrants() for slot in before.slots()}
    gone = {names[each] for each in event.thrown_out()}
    for later in (each for each in event.cut_rounds() if each > number):
        for slot in event.bracket(names, rules).slots():
            old, new = slot.match, slot.due(gone)
            is_affected = old and round_of(old) == later and slot.entrants() != then.get(old, slot.entrants())
            if old and is_affected and (not new or set(new.players()) != set(old.players())):
                _replace(write, old, new)
        _follow_fixed_tables(write, later)
        for table in event.rounds[later].tables if later in event.rounds else ():
            if table not in write.before.event.rounds[later].tables:
                players = Joined(" – ", *[*map(names.get, table.players), Msg("Bye")][:2])
                where = event.table_name(later, table.number)
                write.questions.append(Msg("{table} is now: {players}.", table=where, players=players))


def _follow_fixed_tables(write: Write[SwissEvent], number: int) -> None:
    """Among the matches that have new players, a player takes their table along, and leaves nobody at it."""
    event, before = write.event, write.before.event.rounds[number].tables
    tables = list(event.rounds[number].tables) if number in event.rounds else []
    reserved = drafts.kept_tables(event)
    moving = [
        table
        for table in tables
        if table not in before and (table.number in reserved or drafts.fixed_table(event, table.players))
    ]
    taken = {table.number for table in tables if table not in moving}
    for table in moving:
        moved = replace(table, number=drafts.table_for(event, table.players, taken))
        taken.add(moved.number)
        tables[tables.index(table)] = moved
        write.change_round(number, tables=tuple(tables))


def _replace(write: Write[SwissEvent], old: Match, new: Match | None) -> None:
    event, number, ids = write.event, round_of(old), write.before.ids
    table = next(
        each for each in event.rounds[number].tables if event.match(number, each, write.before.names) == old
    )
    where = event.table_name(number, table.number)
    if any(each.sanction == "expulsion" for each in event.result(number, table.number).rulings):
        cause = Msg("This would annul a later match, and the expulsion in it ({table}).", table=where)
        raise no("round_stands", cause, Msg("Withdraw that ruling first, and make it again afterwards."))
    if event.result(number, table.number).stands():
        if not write.actor.is_in(SENIORS):
            cause = Msg("This would annul a later match that has been played ({table}).", table=where)
            raise no("round_stands", cause, Msg("Ask the head judge or the organiser."))
        write.questions.append(Msg("{table} has a result, which is kept only in the history.", table=where))
    if new is None:
        remove_tables(write, number, [table])
        return
    break_up(write, number, [table])
    players = tuple(ids[name] for name in new.players())
    write.change_table(number, table.number, players=players, extra_minutes=0)
