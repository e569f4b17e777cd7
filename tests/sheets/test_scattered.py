"""Known games, laid out in many ways among helper cells, are read as themselves or refused."""

import random
from collections import Counter
from decimal import Decimal as D  # noqa: N817

import pytest

from judgedesk._core.problems import RefusedError
from judgedesk._games.mafia.record import GameRecord, SeatRecord
from judgedesk._games.mafia.sheet.reader import FileReader
from judgedesk._sheets.grid import Sheet
from tests.support.mafia.blocks import RULES
from tests.support.slips import ROLES

ROLE_WORDS = {"citizen": "Мирний", "sheriff": "Шериф", "mafia": "Мафія", "don": "Дон"}
RESULT_WORDS = {"red": ("Місто", "Мирні", "Червоні"), "black": ("Мафія", "Чорні"), "unrated": ("Не рейтинг",)}
TICKS = ("TRUE", "FALSE", "True")
NOTES = ("Дод.бали", "К-ть гравців", "гарна гра", "Відстріл", "Результат", "Бал ведучого", "03.06.2025")
HELPERS = (*TICKS, *TICKS, *ROLE_WORDS.values(), *ROLE_WORDS.values(), *NOTES, "0", "1", "7", "0,3")
WIDTH = 16


def known_game(chance, number):
    roles = chance.sample(ROLES, 10)
    killed = chance.choice([None, *[chance.randint(1, 10)] * 3])
    slips = [
        SeatRecord(
            role, extra=D(chance.choice(["0", "0", "0.4"])), minus=D(chance.choice(["0", "0", "0", "0.3"]))
        )
        for role in roles
    ]
    move = tuple(chance.sample(range(1, 11), chance.choice([0, 3, 3]))) if killed else ()
    result = chance.choice(["red", "black", "red", "black", "unrated"])
    players = tuple(f"Гравець {number}{letter}" for letter in "абвгдежзик")
    return GameRecord("qualifying", str(number), "", result, players, tuple(slips), killed, move)


class Club:
    """One way of keeping games. Its own cells are strings, and a helper may stand wherever None does."""

    def __init__(self, chance):
        self.chance = chance
        self.labels = chance.choice(["under", "under", "above", "left", "columns"])
        self.gap = chance.choice([0, 0, 1])
        self.echoes = chance.random() < 0.5
        self.repeats_headings = self.labels in ("under", "above") or chance.random() < 0.3
        self.empty_rows = chance.choice([1, 1, 2]) if self.labels == "above" else chance.choice([0, 1, 3])
        more = ["Доп", "Штраф", *chance.sample(["Бал", "Фоли", "Виграв"], chance.randint(0, 3))]
        if self.labels == "columns":
            more = [each for each in more if each != "Виграв"] + ["Перемога", "ПУ", "КХ"]
        margin = [""] * 5 if self.labels == "left" else []
        self.headings = [
            "№",
            *margin,
            *chance.sample(["Гравець", "Роль"], 2),
            *chance.sample(more, len(more)),
        ]

    def rows(self, games):
        rows = [] if self.repeats_headings else [list(self.headings)]
        for game in games:
            labels, seats = self._labels(game), [self._seat(game, seat) for seat in range(1, 11)]
            if self.labels == "left":
                for row, label in zip(seats, labels, strict=False):
                    row[1 : 1 + len(label)] = label
            rows += [[f"Гра {game.label}"], *labels] if self.labels == "above" else []
            rows += [list(self.headings)] * self.repeats_headings + seats
            rows += self._with_echoes(game, labels) if self.labels == "under" else []
            rows += [[] for _ in range(self.empty_rows)]
        return [row + [None] * (WIDTH - len(row)) for row in rows]

    def _labels(self, game):
        gap = [""] * self.gap
        return [
            ["ПУ", *gap, str(game.first_killed or ""), ""],
            ["Кращий хід", *gap, *map(str, game.best_move or ("", "", ""))],
            ["Перемога:", *gap, self.chance.choice(RESULT_WORDS[game.result])],
        ]

    def _with_echoes(self, game, labels):
        killed, move, result = labels
        if not self.echoes:
            return labels
        above = killed[:-1] + move
        roles = [ROLE_WORDS[game.seats[seat - 1].role] for seat in game.best_move]
        return [above, result + [""] * (len(above) - 3 - len(result)) + roles]

    def _seat(self, game, seat):
        slip, is_killed = game.seats[seat - 1], seat == game.first_killed
        won = game.result == ("black" if slip.role in ("mafia", "don") else "red")
        cells = {
            "№": str(seat),
            "Гравець": game.players[seat - 1],
            "Роль": ROLE_WORDS[slip.role],
            "Доп": str(slip.extra or ""),
            "Штраф": str(-slip.minus or ""),
            "Бал": str(int(won)),
            "Фоли": self.chance.choice(["", "2", *TICKS]),
            "Виграв": "Так" if won else "Ні",
            "Перемога": RESULT_WORDS[game.result][0] if seat == 1 else "",
            "ПУ": "+" if is_killed else "",
            "КХ": " ".join(map(str, game.best_move)) if is_killed else "",
        }
        # A best move's heading may be merged over two more columns.
        return [cells.get(heading) for heading in self.headings] + [""] * 2 * (self.headings[-1] == "КХ")


def outcomes(seed):
    """Each game that was read, beside the one that was written."""
    chance = random.Random(seed)
    games = [known_game(chance, number) for number in range(1, 4)]
    density = chance.choice([0.02, 0.1, 0.3])
    rows = [
        [
            (chance.choice(HELPERS) if chance.random() < density else "") if cell is None else cell
            for cell in row
        ]
        for row in Club(chance).rows(games)
    ]
    try:
        reader = FileReader([Sheet("", "", rows)], RULES)
    except RefusedError:
        return rows, []
    reader.reading()
    by_player = {player: game for game in games for player in game.players}
    return rows, [
        (read.outcome, by_player.get(read.block.layout.cell(read.top, "player"))) for read in reader.games()
    ]


def verdict(read, written):
    if isinstance(read, list) or (written is None and not isinstance(read, GameRecord)):
        return "refused"
    if not isinstance(read, GameRecord):
        return "same" if read == written.result else "another"
    slips = tuple(slip._replace(comment="") for slip in read.seats)
    return "same" if written and read._replace(label=written.label, seats=slips) == written else "another"


@pytest.mark.parametrize("start", [0, 200])
def test_a_game_among_helper_cells_is_the_same_game_or_a_refusal(start):
    verdicts = Counter()
    for seed in range(start, start + 200):
        verdicts.update(found := [verdict(*pair) for pair in outcomes(seed)[1]])
        assert "another" not in found, seed
    assert verdicts["same"] > 200 * 3 / 2
