"""A sheet that says a result twice must say the same, and one that may mean something else is asked about."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Place, Problem
from judgedesk._core.surface import by_surface
from judgedesk._games.swiss.record import Match, is_swiss
from judgedesk._games.swiss.rules import Rules, rounds_needed
from judgedesk._games.swiss.scoring import lines_of, margin
from judgedesk._sheets import cells
from judgedesk._sheets.grid import letter
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.names import Roster
from judgedesk._sheets.words import is_blank

POINTS = ("points_a", "points_b")
_USUAL_WIN = 3
_ENOUGH_MATCHES = 4
_SETTINGS = {"forfeit_won": "forfeit_win", "forfeit_lost": "forfeit_loss", "expelled": "forfeit_loss"}

Origin = tuple[Layout, int]


def holds_match_points(layout: Layout, indexes: Sequence[int], rules: Rules) -> bool:
    """Whether the points are each match's own. A running total soon passes a win's, or begins at 0–0."""
    if not layout.columns.keys() >= set(POINTS):
        return False
    most = max(rules.win, Decimal(_USUAL_WIN))
    for index in indexes:
        given = _points(layout, index)
        is_ruled = not is_blank(layout.cell(index, "forfeit") + layout.cell(index, "expelled"))
        has_totals = not is_blank(layout.cell(index, "score_a") + layout.cell(index, "score"))
        if any(each and each > most for each in given) or (given == [0, 0] and has_totals and not is_ruled):
            return False
    return True


def _points(layout: Layout, index: int) -> list[Decimal | None]:
    return [cells.number(layout.cell(index, field)) for field in POINTS]


def two_winners(match: Match, layout: Layout, index: int, roster: Roster) -> Problem | None:
    if not match.player_b or match.is_open():
        return None
    winner = match.winner()
    said: list[str] = []
    first, second = _points(layout, index)
    if first is not None and second is not None and is_swiss(match.round):
        by_points = "" if first == second else match.player_a if first > second else match.player_b
        said += POINTS if by_points != winner else ()
    loser = roster.find(layout.cell(index, "loser")) if "loser" in layout.columns else None
    if loser and (winner in ("", loser) or loser not in match.players()) and loser not in match.offenders():
        said.append("loser")
    if not said:
        return None
    ours = ("score_a", "score_b", "score", "winner", "forfeit", "expelled")

    def shown(fields: Sequence[str]) -> Joined:
        places = (layout.place(index, field) for field in fields)
        return Joined(", ", *(Joined(" = ", each.column, each.value) for each in places if each.value))

    cause = Msg(
        "These cells disagree about who won: {first}; but {second}.", first=shown(ours), second=shown(said)
    )
    return Problem("two_winners", cause, Msg("Correct one of them."), "totals", layout.place(index, said[0]))


def other_points(matches: Sequence[Match], origins: Sequence[Origin], rules: Rules) -> list[Problem]:
    """Warns once if the sheet's points differ from ours, and names the settings that would give them."""
    likely: dict[str, object] = {}
    differing: list[Origin] = []
    for match, (layout, index) in zip(matches, origins, strict=True):
        if "points_a" not in layout.columns or not is_swiss(match.round) or match.is_open():
            continue
        if match.stated is not None:  # no setting gives its points
            continue
        given = _points(layout, index)
        if not match.player_b:
            given = [max(filter(None, given), default=None)]  # a bye may be written on either side
        for line, theirs in zip(lines_of(match, rules), given, strict=True):
            if theirs is None or theirs == line.points:
                continue
            differing.append((layout, index))
            known, lead = likely.get("close_loss_margin"), margin(match)
            if (line.reason, theirs) == ("loss", rules.close_loss):
                likely["close_loss_margin"] = max(lead, known) if isinstance(known, int) else lead
            elif (line.reason, theirs) == ("close_loss", rules.loss):
                likely.setdefault("close_loss", theirs)
            else:
                likely.setdefault(_SETTINGS.get(line.reason, line.reason), theirs)
    if not differing:
        return []
    cause = Msg(
        "The sheet's own points differ from the rules' in {count} match. The rules' points count.",
        "The sheet's own points differ from the rules' in {count} matches. The rules' points count.",
        count=len(set(differing)),
    )
    fix = Joined(
        " ",
        Msg("The sheet seems to use: {settings}.", settings=rules.book.schema.stated(likely)),
        by_surface(command=Msg("Change a setting with --set NAME=VALUE, or in a club's rulebook.")),
    )
    layout, index = differing[0]
    return [Problem("points_differ", cause, fix, place=layout.sheet.place(index))]


def left_out_numbers(layout: Layout, indexes: Sequence[int]) -> Iterator[Problem]:
    rows = layout.sheet.rows
    widest = layout.helper_table() or max(map(len, map(rows.__getitem__, indexes)), default=0)
    for column in sorted(set(range(widest)) - layout.accounted_for()):
        typed = ["".join(rows[index][column : column + 1]) for index in indexes]
        numbers = set(filter(cells.number, set(typed)))
        if filled := [index for index, cell in zip(indexes, typed, strict=True) if cell in numbers]:
            cause = Msg(
                "This column has a number in {count} row, and was not counted.",
                "This column has numbers in {count} rows, and was not counted.",
                count=len(filled),
            )
            fix = Msg("If they should change a match's totals, put them into the totals.")
            name = "".join(layout.headings[column : column + 1]) or letter(column)
            yield Problem(
                "numbers_ignored",
                cause,
                fix,
                place=layout.sheet.place(filled[0], name, rows[filled[0]][column]),
            )


def doubts(matches: Sequence[Match], origins: Sequence[Origin], rules: Rules) -> Iterator[Problem]:
    """Warnings of what the rules allow, but more often shows that the sheet means something else."""

    def row_of(at: int) -> Place:
        return origins[at][0].sheet.place(origins[at][1])

    # Under our own headings, a column means what the manual says.
    guessed = {layout for layout in {each for each, _ in origins} if not layout.is_canonical("score_a")}
    unsure = [at for at, (layout, _) in enumerate(origins) if layout in guessed] if guessed else []
    played = [at for at in unsure if matches[at].player_b and matches[at].score_a is not None]
    if len(played) >= _ENOUGH_MATCHES and all(
        max(matches[at].score_a or 0, matches[at].score_b or 0) <= _USUAL_WIN for at in played
    ):
        cause = Msg(
            "No total is above {most}, so these may be points or games won. They count as casualties.",
            most=_USUAL_WIN,
        )
        fix = Msg("Give each player's casualties, which decide close losses and victory points.")
        yield Problem("small_totals", cause, fix, "totals", row_of(played[0]))
    if zeros := [at for at in played if matches[at][3:8] == (0, 0, "", (), ())]:
        cause = Msg(
            "{count} match stands at 0–0, and counts as a draw.",
            "{count} matches stand at 0–0, and count as draws.",
            count=len(zeros),
        )
        fix = Msg("If one has not been played, leave both totals empty.")
        yield Problem("zero_totals", cause, fix, "draw", row_of(zeros[0]))
    for at in unsure:
        if (match := matches[at]).named_winner in match.offenders():
            cause = Msg(
                "{player} is named as the winner, but forfeits the match, and so loses it.",
                player=match.named_winner,
            )
            fix = Msg("Check that the forfeit names the offender.")
            yield Problem("winner_forfeits", cause, fix, "forfeit", row_of(at))
    sizes = Counter([match.round for match in matches if match.player_b])
    enough = max(rules.min_rounds, rounds_needed(2 * sizes[1]))
    if cut := next(
        (
            each
            for each in sorted(filter(is_swiss, sizes))
            if each > enough and 2 * sizes[each] <= sizes[each - 1]
        ),
        None,
    ):
        cause = Msg(
            "Round {round} has at most half the matches of the one before, and counts as a Swiss round.",
            round=cut,
        )
        first = next(at for at, match in enumerate(matches) if match.round == cut)
        yield Problem(
            "maybe_knockout",
            cause,
            Msg("If it is a knockout, name its round, as in semifinal or final."),
            "rounds",
            row_of(first),
        )
