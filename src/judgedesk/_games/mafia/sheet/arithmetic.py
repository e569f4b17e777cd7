"""Comparing a sheet's own points with ours. Where they differ throughout, the club has other figures."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import ZERO, add, show
from judgedesk._core.problems import Problem
from judgedesk._core.surface import by_surface
from judgedesk._games.mafia.ledger import Ledger
from judgedesk._games.mafia.record import DRAW, GameRecord, Record, outcome
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.schema import SCHEMA
from judgedesk._games.mafia.scoring import PARTS, Score
from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._sheets import cells
from judgedesk._sheets.words import Memo, is_blank

_BEST_MOVE = {1: "best_move_one", 2: "best_move_two", 3: "best_move_three"}
_FEW = 3
"""Fewer differences of one kind are taken for mistakes, and each is shown."""
_MANY = 10
_FINEST_STEP = Decimal("0.05")
_OURS_COUNT = Msg("The rulebook's figures count.")


class _Claim(NamedTuple):
    given: Decimal | None
    ours: tuple[Decimal, ...]
    """Clubs use the column for base points, for a game's total before compensation, or for all of it."""
    setting: str
    block: Block
    at: int

    def base(self, meaning: int) -> Decimal | None:
        """The base points that would make the sheet right."""
        return None if self.given is None else self.given - self.ours[meaning] + self.ours[0]


def _meanings(score: Score) -> tuple[Decimal, ...]:
    parts = dict(zip(PARTS, score.sums, strict=False))
    total = add(parts.values())
    return parts["base"], total - parts["compensation"], total


def _habits(given: Sequence[tuple[str, Decimal | None]]) -> dict[str, Decimal]:
    """For each setting, the figure that the sheet uses more often than not."""
    counts: dict[str, Counter[Decimal | None]] = defaultdict(Counter)
    for setting, figure in given:
        counts[setting][figure] += 1
    return {
        setting: figure
        for setting, each in counts.items()
        for figure, count in each.most_common(1)
        if setting and figure is not None and count >= _FEW and 2 * count > each.total()
    }


def _likely(figures: Mapping[str, Decimal]) -> Text:
    options = " ".join(f"--set {name}={show(figure)}" for name, figure in figures.items())
    return by_surface(
        command=Msg("To use the figures that the sheet seems to have, add {options}.", options=options),
        page=Msg(
            "The sheet seems to have these figures, which can be set in the rules: {figures}.",
            figures=SCHEMA.stated(figures),
        ),
    )


def with_likely_step(faults: Sequence[Problem], rules: Rules) -> list[Problem]:
    """Where many extras are off the rulebook's step, the club has a finer one."""
    refused = {
        fault.place.value: cells.number(fault.place.value) for fault in faults if fault.code == "bad_extra"
    }
    extras = {
        typed: extra
        for typed, extra in refused.items()
        if extra and 0 < extra <= rules.extra_max and extra % rules.extra_step and not extra % _FINEST_STEP
    }
    off_step = {id(each) for each in faults if each.code == "bad_extra" and each.place.value in extras}
    # One amount alone may be one judge's mistake, unless it is everywhere, as an automatic extra is.
    enough = _FEW if len(set(extras.values())) > 1 else _MANY
    if len(off_step) < enough or rules.extra_step % _FINEST_STEP:
        return list(faults)
    steps = math.gcd(*(int(each / _FINEST_STEP) for each in (*extras.values(), rules.extra_step)))
    hint = _likely({"extra_step": steps * _FINEST_STEP})
    return [
        each._replace(fix=Joined(" ", each.fix, hint)) if id(each) in off_step else each for each in faults
    ]


class Arithmetic:
    def __init__(self, record: Record, blocks: Sequence[Block], rules: Rules) -> None:
        """`blocks` are those of the record's games."""
        self._rules = rules
        self.warnings: list[Problem] = []
        if any("points" in block.layout.columns for block in blocks):
            self._check_points(record, blocks)
        self._check_best_moves(record, blocks)

    def _differing(self, habits: Mapping[str, Decimal]) -> dict[str, Decimal]:
        settings = self._rules.book.settings
        return {name: habits[name] for name in settings if name in habits and habits[name] != settings[name]}

    def _setting(self, role: str, result: str) -> str:
        return "" if result == DRAW else self._rules.base_setting(role, outcome(role, result))

    def _best_move(self, game: GameRecord) -> tuple[str, Decimal]:
        """The one setting that pays this game's best move, if there is such, and what it earns."""
        rules = self._rules
        if not game.killed_red():
            return "", ZERO
        if rules.first_killed_names == "blacks":
            return _BEST_MOVE.get(hits := game.hits() or 0, ""), rules.best_move[hits]
        return "", add(rules.colours[each[1:]] for each in game.colours() if rules.names_colours)

    def _check_points(self, record: Record, blocks: Sequence[Block]) -> None:
        block_of = {id(game): block for game, block in zip(record.games, blocks, strict=True)}
        numbers = Memo[str, Decimal | None](cells.number)
        meanings = Memo[Score, tuple[Decimal, ...]](_meanings)
        claims = [
            _Claim(numbers[cell], meanings[score], self._setting(score.role, game.result), block, at)
            for game, scores in Ledger(record, self._rules).games
            for block in [block_of[id(game)]]
            for at, score in enumerate(scores)
            if not is_blank(cell := block.layout.cell(block.indexes[at], "points"))
        ]

        def fitted(meaning: int) -> tuple[list[_Claim], dict[str, Decimal], int]:
            bases = [(claim.setting, claim.base(meaning)) for claim in claims]
            figures = self._differing(_habits(bases))
            seats = [
                claim
                for claim, (setting, base) in zip(claims, bases, strict=True)
                if base != figures.get(setting, claim.ours[0])
            ]
            return seats, figures, meaning

        seats, figures, meant = min(map(fitted, range(3)), key=lambda fit: (len(fit[0]), len(fit[1])))
        is_throughout = len(seats) > max(10 * _FEW, len(claims) // 10)
        if figures or is_throughout:
            differing = [claim for claim in claims if claim.given != claim.ours[meant]]
            cause = Msg(
                "The sheet's own points differ from the rulebook's in {count} row.",
                "The sheet's own points differ from the rulebook's in {count} rows.",
                count=len(differing),
            )
            fix: Text = Joined(" ", _OURS_COUNT, _likely(figures) if figures else "")
            place = differing[0].block.place("points", differing[0].at)
            self.warnings.append(Problem("points_differ", cause, fix, place=place))
        for claim in () if is_throughout else seats:
            if figures:
                cause = Msg("These points do not fit the role and the result, by the sheet's own figures.")
            else:
                cause = Msg(
                    "The sheet's own arithmetic disagrees with the rulebook, which gives {points}.",
                    points=claim.ours[meant],
                )
            fix = Msg("The rulebook's figure counts. Check the role and the result.")
            self.warnings.append(
                Problem("points_differ", cause, fix, place=claim.block.place("points", claim.at))
            )

    def _check_best_moves(self, record: Record, blocks: Sequence[Block]) -> None:
        claims = [
            (setting, *block.move_points, earned)
            for game, block in zip(record.games, blocks, strict=True)
            if block.move_points
            for setting, earned in [self._best_move(game)]
        ]
        clause = self._rules.cites.best_move()
        figures = self._differing(_habits([claim[:2] for claim in claims]))
        if habitual := [place for setting, given, place, _ in claims if figures.get(setting) == given]:
            cause = Msg(
                "The sheet's points for the best move differ from the rulebook's in {count} game.",
                "The sheet's points for the best move differ from the rulebook's in {count} games.",
                count=len(habitual),
            )
            fix = Joined(" ", _OURS_COUNT, _likely(figures))
            self.warnings.append(Problem("best_move_differs", cause, fix, clause, habitual[0]))
        for setting, given, place, earned in claims:
            if given not in (earned, figures.get(setting)):
                cause = Msg(
                    "The sheet gives {given} for the best move, but it earns {points}, which is what counts.",
                    given=given,
                    points=earned,
                )
                self.warnings.append(Problem("best_move_differs", cause, "", clause, place))
