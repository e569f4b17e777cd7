"""A mafia event."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.dice import Dice
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import show
from judgedesk._core.problems import Problem
from judgedesk._events.facts import DANGLING, Blocker, Event, Id, Note, Round, Table, renumbered, table_key
from judgedesk._events.mafia import protocols
from judgedesk._events.mafia.facts import Charge, Cut, Evening, Protocol, Ruling, Voided
from judgedesk._events.mafia.protocols import Pending
from judgedesk._games.mafia import record as sheet
from judgedesk._games.mafia.checks import Checker
from judgedesk._games.mafia.record import FINAL, QUALIFYING, SEATS
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.scored import ScoredMafia


class MafiaEvent(Event, tag="mafia", kw_only=True):
    game: ClassVar[str] = "mafia"
    points_key: ClassVar[str] = "total"

    results: dict[str, Protocol] = {}
    apart: dict[Id, Annotated[tuple[Id, ...], Meta(max_length=100)]] = {}
    rulings: dict[Id, Ruling] = {}
    voided: dict[Id, Voided] = {}
    disqualified: dict[Id, Note] = {}
    cut: Cut | None = None
    evening: Evening | None = None
    """A club evening has no planned rounds: each game is a round with one table."""

    @property
    def is_evening(self) -> bool:
        return self.evening is not None

    def stage(self, stage: str) -> list[int]:
        return sorted(number for number, each in self.rounds.items() if each.stage == stage)

    def round_name(self, number: int) -> Text:
        if self.is_evening:
            return Msg("Game {game}", game=self.rounds[number].label or number)
        if self.rounds[number].stage == FINAL:
            return Msg("Final {game}", game=self.rounds[number].label or number)
        return super().round_name(number)

    def table_name(self, number: int, table: int) -> Text:
        if self.is_evening and table == len(self.rounds[number].tables) == 1:
            return self.round_name(number)
        return super().table_name(number, table)

    def host_of(self, table: Table) -> int | None:
        """The player who hosts it, if a player does."""
        staff = self.staff.get(table.judge or 0)
        return staff.entrant if staff else None

    def thrown_out(self) -> set[int]:
        return set(self.disqualified)

    def is_settled(self, number: int, table: Table) -> bool:
        protocol = self.results.get(table_key(number, table.number))
        return protocol is not None and protocol.confirmed

    def confirmed(
        self, upto: int | None = None, *, unrated: bool = False
    ) -> Iterator[tuple[int, Round, Table, Protocol]]:
        """The games that count, unless the unrated are asked for too."""
        for number, each, table in self.tables(upto=upto):
            if self.is_settled(number, table) and (table.rated or unrated):
                yield number, each, table, self.results[table_key(number, table.number)]

    def record(self, rules: Rules, upto: int | None = None) -> tuple[sheet.Record, list[Problem]]:
        names = self.names()
        games = []
        for number, each, table, protocol in self.confirmed(upto):
            at = table.label if table.label is not None else str(table.number) if len(each.tables) > 1 else ""
            naming = (each.stage, each.label or str(number), at)
            games.append(
                protocols.game_of(protocol, [names[player] for player in table.players], rules, naming)
            )
        in_final = upto is None or any(number <= upto for number in self.stage(FINAL))
        rulings = [
            sheet.Ruling(names[each.entrant], each.stage, charged, each.discipline)
            for _, each in sorted(self.rulings.items())
            if ((charged := protocols.penalties_of(each.charges, rules)) or each.discipline)
            and (in_final or each.stage != FINAL)
        ]
        tables = [(number, table) for number, each, table in self.tables() if each.stage == QUALIFYING]
        seated = Counter(player for _, table in tables for player in table.players)
        is_whole_sheet = len(tables) == sum(game.stage == QUALIFYING for game in games) and all(
            each.seed is None for each in self.rounds.values()
        )
        finalists = frozenset(names[each] for each in self.cut.finalists) if self.cut and in_final else None
        barred = frozenset(names[each] for each in self.disqualified)
        record = sheet.Record(
            games, rulings, finalists, barred, None if is_whole_sheet else max(seated.values(), default=None)
        )
        pending = len(self.pending(rules))
        waiting = Msg("Approvals still pending: {count}. They count as 0.", count=pending)
        return record, [Problem("approvals_pending", waiting)] if pending else []

    def pending(self, rules: Rules) -> list[Pending]:
        found = []

        def charged(address: str, entrant: int, charges: tuple[Charge, ...], *where: int) -> None:
            for at, charge in enumerate(charges):
                if charge.approval is None and (approver := protocols.approver_of(charge, rules)) != "none":
                    asked = "waived" if charge.waived else show(charge.amount or 0)
                    item = f"{address}/{at}/{entrant}:{charge.clause}:{asked}"
                    found.append(
                        Pending(item, entrant, approver, charge.clause, protocols.charge_text(charge), *where)
                    )

        for number, _, table, protocol in self.confirmed():
            for at, (entrant, seat) in enumerate(zip(table.players, protocol.seats, strict=True)):
                address = f"{table_key(number, table.number)}/{at}"
                if (
                    seat.extra
                    and seat.extra_approval is None
                    and (approver := protocols.extra_approver(protocol, at, rules)) != "none"
                ):
                    clause, text = (
                        "1.10" if approver == "cap" else "1.5",
                        protocols.extra_text(seat.extra, approver),
                    )
                    found.append(
                        Pending(
                            f"{address}/extra/{entrant}:{show(seat.extra)}",
                            entrant,
                            approver,
                            clause,
                            text,
                            number,
                            table.number,
                        )
                    )
                charged(address, entrant, seat.charges, number, table.number)
        for number, ruling in self.rulings.items():
            charged(f"ruling/{number}", ruling.entrant, ruling.charges)
        return found

    def blockers(self, rules: Rules) -> list[Blocker]:
        names = self.names()
        waiting = [
            Blocker(
                Msg("Awaiting approval: {player}, {what}", player=names[each.entrant], what=each.text),
                each.round,
                each.table,
            )
            for each in self.pending(rules)
        ]
        return waiting + super().blockers(rules)

    def in_line_for_final(self, rules: Rules, seed: int) -> tuple[list[int], list[int]]:
        """All who may reach the final, best first; and those among whom the seed gave the last place."""
        record = self.record(rules, upto=max(self.stage(QUALIFYING), default=0))[0]
        ids = {name: number for number, name in self.names().items()}
        ranks = {
            ids[row["player"]]: row["rank"]
            for row in ScoredMafia(record, rules).standings
            if row["rank"] and row["games"]
        }
        declined = self.cut.declined if self.cut else ()
        chosen = self.cut.finalists if self.cut else ()
        lots = sorted(self.entrants)
        Dice(seed, "cut").shuffle(lots)
        order = [
            each
            for each in lots
            if each in ranks
            and each not in declined
            and (each in chosen or self.entrants[each].status != "left")
        ]
        order.sort(key=ranks.__getitem__)
        is_tied = len(order) > SEATS and ranks[order[SEATS - 1]] == ranks[order[SEATS]]
        return order, [each for each in order if is_tied and ranks[each] == ranks[order[SEATS]]]

    def cut_doubt(self, rules: Rules) -> Text:
        """Says so, if corrections since the cut would have changed it."""
        if self.cut is None:
            return ""
        order, tied = self.in_line_for_final(rules, self.cut.seed)
        names, chosen = self.names(), set(self.cut.finalists) - self.thrown_out()
        passed = [each for each in order if each in chosen and each not in order[:SEATS] and each not in tied]
        missed = [each for each in order[:SEATS] if each not in chosen]
        if not passed:
            return ""
        return Msg(
            "On today's figures, the cut would take {missed} instead of {passed}. The final stands as it "
            "was drawn.",
            missed=[names[each] for each in missed],
            passed=[names[each] for each in passed],
        )

    def mentioned(self) -> set[int]:
        cut = (*self.cut.finalists, *self.cut.declined, *self.cut.drawn_among) if self.cut else ()
        apart = (player for group in self.apart.values() for player in group)
        evening = self.evening or Evening()
        return super().mentioned() | {
            *filter(None, (*evening.picked, *evening.resting, evening.host)),
            *cut,
            *apart,
            *self.disqualified,
            *(each.entrant for each in self.rulings.values()),
        }

    def renumber(self, old: int, new: int | None) -> None:
        super().renumber(old, new)
        self.apart = {number: renumbered(group, old, new) for number, group in self.apart.items()}
        if self.evening:
            picked, resting, host = self.evening.picked, self.evening.resting, self.evening.host
            self.evening = Evening(
                renumbered(picked, old, new), renumbered(resting, old, new), new if host == old else host
            )
        if new is None:
            return
        self.rulings = {
            number: replace(each, entrant=new) if each.entrant == old else each
            for number, each in self.rulings.items()
        }
        self.disqualified = {
            new if each == old else each: reason for each, reason in self.disqualified.items()
        }
        if self.cut:
            lists = ("finalists", "drawn_among", "declined")
            self.cut = replace(
                self.cut, **{name: renumbered(getattr(self.cut, name), old, new) for name in lists}
            )

    def faults(self, rules: Rules) -> Iterator[Problem]:
        yield from super().faults(rules)
        ids = {0, *self.apart, *self.rulings, *self.voided}
        if (
            0 in self.rounds
            or max(ids) > self.last_id
            or any(not each.published for each in self.rounds.values())
        ):
            yield DANGLING
        for number, _, table in self.tables():
            sizes = (SEATS,) if table.rated else (SEATS - 1, SEATS)
            if (host := self.host_of(table)) in table.players:
                cause = Msg(
                    "{player} hosts this game, and cannot play in it.", player=self.entrants[host or 0].name
                )
                yield Problem("host_seated", Joined(": ", self.table_name(number, table.number), cause))
            if len(set(table.players)) != len(table.players) or len(table.players) not in sizes:
                yield Problem(
                    "bad_table",
                    Joined(
                        ": ",
                        self.table_name(number, table.number),
                        Msg("This table does not have ten players of its own in its round."),
                    ),
                )
        names, checker = self.names(), Checker(rules)
        for number, _, table, protocol in self.confirmed(unrated=True):
            for found in protocols.findings_of(
                protocol, [names[each] for each in table.players], rules, checker
            ):
                if found.is_fault:
                    yield found.problem._replace(
                        cause=Joined(": ", self.table_name(number, table.number), found.problem.cause)
                    )
        for charge in (charge for ruling in self.rulings.values() for charge in ruling.charges):
            offence = rules.offences.get(charge.clause)
            if offence is None or isinstance(offence.minus, dict):
                yield Problem("not_a_penalty", Msg("{clause} is not a penalty.", clause=charge.clause))
