"""What judgedesk.pair gives once the Swiss rounds are over: the next round of the top cut."""

from collections.abc import Collection
from typing import Any

from judgedesk._api.outcome import Result
from judgedesk._api.sources import changed_settings
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem, RefusedError, refusal
from judgedesk._games.swiss import round_report
from judgedesk._games.swiss.cut.checks import INCOMPLETE, cut_warnings
from judgedesk._games.swiss.cut.seeding import seeding
from judgedesk._games.swiss.cut.stages import KEYS, NAMES
from judgedesk._games.swiss.record import Entered, Match, Record, entries_of, wishes_of
from judgedesk._games.swiss.rounds import last_round
from judgedesk._games.swiss.rules import Rules
from judgedesk._games.swiss.sheet.writer import write
from judgedesk._games.swiss.standings import Ranking
from judgedesk._reports.report import Cell, Column, Report, Table
from judgedesk._sheets.headings import Layout


class CutPairing(Result):
    """As a Pairing, but `round` is a word, such as “semifinal”. A match for third follows the final."""

    def __init__(
        self,
        record: Record,
        rules: Rules,
        layout: Layout | None,
        active: Collection[str],
        seed: int,
        warnings: list[Problem],
        lang: str,
    ) -> None:
        self._record, self._rules, self._layout = record, rules, layout
        self._ranking = ranking = Ranking(record, rules)
        self._notes: list[Text] = []
        self.seed: int = seed
        willing = set(active).intersection(ranking.ledger) - ranking.barred
        warnings = [*warnings, *cut_warnings(ranking.bracket, ranking.breaks.merits, rules)]
        if incomplete := [each for each in warnings if each.code == INCOMPLETE]:
            raise RefusedError(*incomplete)
        self._matches = self._next(willing) if ranking.bracket.matches else self._first(willing, warnings)
        byes = [each.player_a for each in self._matches if not each.player_b]
        if byes:
            cause = Msg("These have no opponent, and go straight through: {players}.", players=byes)
            warnings.append(Problem("cut_bye", cause, clause=rules.cites.top_cut))
        super().__init__(warnings, lang)
        self.round: str = KEYS[self._matches[0].round]
        self.pairs: list[tuple[str, str]] = [
            (each.player_a, each.player_b) for each in self._matches if each.player_b
        ]
        self.bye: str | None = next(iter(byes), None)
        self.explanation: dict[str, Any] | None = None

    def _first(self, willing: set[str], warnings: list[Problem]) -> list[Match]:
        rules, clause = self._rules, self._rules.cites.top_cut
        if declined := wishes_of(self._record).declined & willing:
            willing = willing - declined
            cause = Msg(
                "The file says that these have declined the top cut: {players}.", players=sorted(declined)
            )
            warnings.append(Problem("saved_declined", cause, clause=clause))
        if len(willing) < 2:
            raise refusal("too_few_players", Msg("Fewer than two players are left to pair."), clause=clause)
        drawn = seeding(self._ranking.merits, willing, rules.top_cut, self.seed)
        if drawn.on_the_line:
            fix = Msg("The lot has chosen. To play it off instead, add a playoff row and pair again.")
            warnings.append(Problem("cut_line_tied", drawn.tie_on_the_line(), fix, clause))
        if drawn.by_lot:
            self._notes.append(Msg("To draw the same round again, add --seed {seed}.", seed=self.seed))
        last = last_round(self._record)
        stayed = {player for match in self._record if match.round == last for player in match.players()}
        if away := [each for each in drawn.seeds if each not in stayed]:
            cause = Msg("In the top cut, though they missed the last round: {players}.", players=away)
            warnings.append(Problem("cut_absent", cause, Msg("Use --drop for one who has left."), clause))
        return drawn.matches()

    def _next(self, willing: set[str]) -> list[Match]:
        if due := self._ranking.bracket.due(self._ranking.ledger.keys() - willing):
            return due
        cause = Msg("The top cut has no match left to pair.")
        raise refusal(
            "event_over", cause, Msg("“judgedesk score” gives the places."), self._rules.cites.top_cut
        )

    def _appendix(self, *, on_screen: bool) -> bytes | None:
        layout = self._layout
        return round_report.appendix(self._matches, layout, on_screen=on_screen) if layout else None

    def _by_table(self) -> Table:
        ranks, place = self._ranking.swiss_ranks, Column(Msg("Swiss"))
        rows: list[list[Cell]] = [
            [at, NAMES[number], first, ranks[first], second or Msg("Bye"), ranks.get(second)]
            for at, (number, first, second, *_) in enumerate(self._matches, start=1)
        ]
        stage, player, opponent = (
            Column(each, is_text=True) for each in (Msg("Round"), Msg("Player"), Msg("Opponent"))
        )
        explained = place._replace(meaning=Msg("place after the Swiss rounds"))
        return Table(Msg("By table"), [Column(Msg("Table")), stage, player, explained, opponent, place], rows)

    def _report(self) -> Report:
        record, rules = self._record, self._rules
        matches = [{"round": KEYS[each.round], "players": each.players()} for each in self._matches]
        data = {"round": self.round, "seed": self.seed, "pairs": self.pairs, "bye": self.bye}
        return Report(
            Joined(" · ", Msg("Top cut"), NAMES[self._matches[0].round]),
            data=lambda: self._with_warnings(data | {"matches": matches}),
            flat=lambda: round_report.sheet_rows(self._matches, self._layout),
            tables=[self._by_table()],
            notes=[*self._notes, *changed_settings(rules.book)],
            form=lambda: write(
                Entered([*record, *self._matches], entries_of(record), wishes_of(record)), rules
            ),
            form_first=True,
        )
