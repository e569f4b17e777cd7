"""Who judges which table. Nobody judges while they play."""

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._events.commands import Write
from judgedesk._events.staff import link_to_player, players_who_are, taken_as_one
from judgedesk._games.mafia import seating
from judgedesk._games.mafia.event.event import MafiaEvent


def with_judges(write: Write[MafiaEvent], request: seating.Request) -> tuple[seating.Request, dict[str, int]]:
    """Table judges rotate, but for those who play. The head judge joins them only if they are too few."""
    event, names = write.event, write.before.names
    playing = {write.before.ids[name] for name in request.players}
    free = {
        number: each for number, each in event.staff.items() if not players_who_are(event, each) & playing
    }
    for roles in (("judge",), ("judge", "head_judge")):
        judges = {each.name: number for number, each in free.items() if each.role in roles}
        if len(judges) >= request.tables:
            avoids = {name: [names[each] for each in free[number].avoids] for name, number in judges.items()}
            return request._replace(judges=list(judges), judge_avoids=avoids), judges
    if any(each.role == "judge" for each in event.staff.values()):
        write.questions.append(
            Msg("There are fewer judges than tables, so none is assigned. Any judge can enter any table.")
        )
    return request, {}


def own_tables(event: MafiaEvent) -> list[tuple[int, int, int]]:
    """Each round, table and judge where the judge is one of the players."""
    selves = {number: players_who_are(event, each) for number, each in event.staff.items()}
    return [
        (number, table.number, table.judge)
        for number, _, table in event.tables()
        if table.judge and not selves.get(table.judge, set()).isdisjoint(table.players)
    ]


def settle_judges(write: Write[MafiaEvent]) -> None:
    """After players are seated: staff who now play are linked to their player, and leave their tables."""
    event, before = write.event, write.before.event
    if event.evening:
        return
    # A game that its own player judged before this was known stands, and a link would make it a fault.
    unlinkable = {judge for _, _, judge in own_tables(before)}
    seated, linked = event.seated(), []
    for key, staff in event.staff.items():
        selves = players_who_are(event, staff) & seated
        if selves and (relieved := _relieve(write, key, selves)):
            text = Msg(
                "{judge} now plays, which leaves these with no judge: {tables}.",
                judge=staff.name,
                tables=Joined("; ", *relieved),
            )
            write.questions.append(text)
        is_certain = len(selves) == 1 and players_who_are(event, staff) == selves
        if is_certain and staff.entrant is None and key not in unlinkable:
            link_to_player(event, key, min(selves))
            linked.append(staff.name)
    if linked:
        write.questions.append(taken_as_one(linked))


def _relieve(write: Write[MafiaEvent], judge: int, selves: set[int]) -> list[Text]:
    """Of the games still to be played: their own, and those of a round that they have just joined."""
    event, relieved = write.event, []
    for number, each, table in event.tables():
        if table.judge == judge and not event.is_settled(number, table):
            was = write.before.event.rounds.get(number)
            joins = any(each.table_of(one) and not (was and was.table_of(one)) for one in selves)
            if joins or not selves.isdisjoint(table.players):
                write.change_table(number, table.number, judge=None)
                relieved.append(event.table_name(number, table.number))
    return relieved
