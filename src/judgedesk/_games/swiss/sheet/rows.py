"""From the cells of a row to a match."""

import re
from collections.abc import Callable
from operator import itemgetter

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._games.swiss.checks import Finding, match_findings
from judgedesk._games.swiss.record import FINAL, MOST_ROUNDS, PLAYOFF, Match
from judgedesk._games.swiss.sheet.byes import is_bye, stated_bye
from judgedesk._games.swiss.sheet.vocabulary import BOTH, DRAW, round_number
from judgedesk._sheets import cells
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.names import Roster
from judgedesk._sheets.words import YES_NO, Memo, is_blank

_FIELDS = ("player_a", "player_b", "score_a", "score_b", "score", "winner", "forfeit", "expelled")
_LARGEST_TOTAL = 1_000_000
_BOTH_TOTALS = re.compile(r"(\d{1,7})\s*(?:[-:/x]|a|vs\.?)\s*(\d{1,7})", re.ASCII)


def _total(cell: str) -> int | Problem | None:
    if is_bye(cell):
        return None
    total = cells.whole_number(cell)
    if total is not None and 0 <= total <= _LARGEST_TOTAL:
        return total
    if cells.date(cell):
        return cells.DATED
    cause = Msg("This is not a total of casualties.")
    return Problem(
        "bad_total", cause, Msg("Write a whole number from 0 to {most}.", most=_LARGEST_TOTAL), "totals"
    )


def _both_totals(cell: str) -> tuple[int, int] | Problem | None:
    if is_bye(cell):
        return None
    if found := _BOTH_TOTALS.fullmatch(cells.tidy(cell)):
        return int(found[1]), int(found[2])
    if cells.date(cell) or re.fullmatch(r"[^\W\d]{3,4}[-. ]\d\d|\d+:\d\d:\d\d", cell.strip()):
        return cells.DATED  # 3-1 is the 3rd of January in Madrid, and the 1st of March in Boston
    return Problem(
        "bad_total", Msg("This is not a pair of totals."), Msg("Write both, as in 50-35."), "totals"
    )


class RowReader:
    def __init__(self, layout: Layout, roster: Roster) -> None:
        self._roster = roster
        # A row is given with an empty cell at its end, which stands in for the columns that are absent.
        self._cells: Callable[[list[str]], tuple[str, ...]] = itemgetter(
            *(layout.columns.get(each, -1) for each in _FIELDS)
        )
        self._totals = Memo[str, int | Problem | None](_total)
        self._rounds = Memo[str, int | None](round_number)

    def read(self, row: list[str], round_cell: str, *, in_cut: bool) -> tuple[Match, list[Finding]]:
        """A knockout's match is read as a final, since its round may only show once all are read."""
        cell_a, cell_b, total_a, total_b, pair, winner, forfeit, expelled = self._cells([*row, ""])
        number = FINAL if in_cut else self._rounds[round_cell]
        first, second = self._roster.by_cell.get(cell_a, ""), self._roster.by_cell.get(cell_b, "")
        score_a, score_b = self._totals[total_a], self._totals[total_b]
        findings: list[Finding] = []
        if (
            type(score_a) is int
            and type(score_b) is int
            and type(first) is str
            and type(second) is str
            and "" != first != second != ""
            and PLAYOFF < (number or 0) <= MOST_ROUNDS
            and not (pair or winner or forfeit or expelled)
        ):  # nearly every row is so plain
            return Match(number or 0, first, second, score_a, score_b), findings
        if number is None:
            cause = Msg("This is not a round.") if round_cell.strip() else Msg("The round is missing.")
            findings.append(
                Finding(
                    "round",
                    Problem(
                        "bad_round",
                        cause,
                        Msg("Write 1, 2, 3…, playoff, or a top cut's round, such as semifinal."),
                        "rounds",
                    ),
                )
            )
        if pair:
            score_a, score_b = _merged(score_a, score_b, _both_totals(pair), findings)
        if not first and (not second or score_a):
            first = Problem("no_player", Msg("The player's name is missing."), Msg("Type it in."))
        if (
            isinstance(first, Problem)
            or isinstance(second, Problem)
            or isinstance(score_a, Problem)
            or isinstance(score_b, Problem)
        ):
            read = zip(_FIELDS, (first, second, score_a, score_b), strict=False)
            return Match(0, ""), findings + [
                Finding(field, each) for field, each in read if isinstance(each, Problem)
            ]
        if not first:  # the bye was written on the left
            first, second, score_a, score_b = second, "", score_b, score_a
        match = Match(number or 0, first, second, score_a, score_b)
        if not second:
            match = _with_stated_points(match, cell_a, cell_b, findings)
        if winner or forfeit or expelled:
            match = self._with_rulings(match, winner, forfeit, expelled, findings)
        return match, findings or list(match_findings(match))

    def _with_rulings(
        self, match: Match, winner: str, forfeit: str, expelled: str, findings: list[Finding]
    ) -> Match:
        if DRAW.meaning(winner) and self._roster.find(winner) not in match.players():
            winner = ""
            if match.score_a != match.score_b and is_blank(forfeit + expelled):
                cause = Msg("A draw needs equal totals.")
                findings.append(
                    Finding("winner", Problem("uneven_draw", cause, Msg("Correct one of them."), "draw"))
                )
        return match._replace(
            named_winner="".join(self._named(match, "winner", winner, findings)),
            forfeit=self._named(match, "forfeit", forfeit, findings),
            expelled=self._named(match, "expelled", expelled, findings),
        )

    def _named(self, match: Match, field: str, cell: str, findings: list[Finding]) -> tuple[str, ...]:
        if is_blank(cell):
            return ()
        if (player := self._roster.find(cell)) and player in match.players():
            return (player,)
        if field != "winner" and BOTH.meaning(cell):
            return match.players()
        if YES_NO.meaning(cell) is not False and not (is_bye(cell) and not match.player_b):
            cause = Msg("This names neither player of the match.")
            fix = Msg(
                "Write one of: {names}.", names=match.players() + (() if field == "winner" else ("both",))
            )
            findings.append(Finding(field, Problem("not_in_match", cause, fix)))
        return ()


def _with_stated_points(bye: Match, cell_a: str, cell_b: str, findings: list[Finding]) -> Match:
    for field, stated in (("player_a", stated_bye(cell_a)), ("player_b", stated_bye(cell_b))):
        if isinstance(stated, Problem):
            findings.append(Finding(field, stated))
        elif stated is not None:
            return bye._replace(stated=stated)
    return bye


def _merged(
    score_a: int | Problem | None,
    score_b: int | Problem | None,
    pair: tuple[int, int] | Problem | None,
    findings: list[Finding],
) -> tuple[int | Problem | None, int | Problem | None]:
    """The totals, from their own columns or from one cell."""
    if isinstance(pair, Problem):
        findings.append(Finding("score", pair))
    elif pair and (score_a, score_b) in ((None, None), pair):
        return pair
    elif pair:
        cause = Msg("This disagrees with the totals in the other columns.")
        findings.append(
            Finding("score", Problem("two_results", cause, Msg("Correct one of them."), "totals"))
        )
    return score_a, score_b
