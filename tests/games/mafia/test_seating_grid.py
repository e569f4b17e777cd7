"""Rounds that were seated elsewhere, for `seat --played` and for an event."""

import pytest

import judgedesk
from judgedesk._core.problems import RefusedError
from judgedesk._games.mafia.event.elsewhere import BringRound
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.seating_grid import pasted_sheet, read_grid
from tests.support.events.table import Mafia

NAMES = [f"P{at}" for at in range(1, 21)]
FIRST, SECOND = NAMES[:10], NAMES[10:]


def grid(*columns, between="\t"):
    return "\n".join(between.join(map(str, row)) for row in zip(*columns, strict=True)) + "\n"


def numbered(table):
    return [f"{seat}. {name}" for seat, name in enumerate(table, 1)]


@pytest.mark.parametrize(
    "text",
    [
        grid(FIRST, SECOND, between=";"),
        "№\tСтіл 1\tСтіл 2\n" + grid(range(1, 11), FIRST, SECOND),
        "Кубок\nТур 1\nMesa 1\t\tMesa 2\n" + grid(range(1, 11), FIRST, range(1, 11), SECOND) + "Суддя\tA\tB",
        "```\n" + grid(FIRST[:5], SECOND[:5]) + "\n" + grid(FIRST[5:], SECOND[5:]) + "```",
        grid(numbered(FIRST), numbered(SECOND)),
        f"Table 1\n{grid(FIRST)}\nTable 2\n{grid(SECOND)}",
        f"Стіл 1,{','.join(FIRST)}\nСтіл 2,{','.join(SECOND)}",
    ],
)
def test_one_round_in_many_layouts(text):
    assert read_grid(pasted_sheet(text)).rounds == [[FIRST, SECOND]]


@pytest.mark.parametrize("text", [f"{grid(FIRST)}\n{grid(SECOND)}", "Гра 1\tГра 2\n" + grid(FIRST, SECOND)])
def test_several_rounds(text):
    assert read_grid(pasted_sheet(text)).rounds == [[FIRST], [SECOND]]


@pytest.mark.parametrize(
    ("text", "code", "column"),
    [(grid(FIRST, ["", *SECOND[1:]]), "bad_grid", "B"), (grid(FIRST, ["p1", *SECOND[1:]]), "bad_table", "B")],
)
def test_a_short_table_or_a_player_with_two_seats_is_refused(text, code, column):
    with pytest.raises(RefusedError) as error:
        read_grid(pasted_sheet(text))
    assert (error.value.faults[0].code, error.value.faults[0].place.column) == (code, column)


def test_seat_keeps_a_grid_as_played_and_points_out_a_misspelling():
    played = grid(FIRST, ["Sovva", *SECOND[1:]], between=";").encode()
    seating = judgedesk.seat([*FIRST, "Sova", *SECOND[1:]], 2, played=played, seed=1, seconds=0.05)
    assert seating.rounds[0] == [FIRST, ["Sovva", *SECOND[1:]]]
    assert sorted(name for table in seating.rounds[1] for name in table) == sorted(
        [*FIRST, "Sova", *SECOND[1:]]
    )
    assert "Did you mean “Sova”?" in str(seating.warnings)


def test_a_round_is_brought_into_an_event_and_shown_first():
    desk = Mafia(0)
    asked = desk.do(BringRound(grid(FIRST, SECOND))).questions
    assert [[desk.view.names[each] for each in desk.seats(1, table)] for table in (1, 2)] == [FIRST, SECOND]
    assert len(desk.event.present()) == 20
    desk.do(BringRound(grid(SECOND, FIRST)))
    assert desk.seats(2, 1) == desk.seats(1, 2)
    assert str(asked[1]).startswith("Round 1, table 2: 1.\u00a0P11 · 2.\u00a0P12")


def test_it_replaces_only_a_round_with_no_protocol():
    desk = Mafia(10)
    desk.do(DrawSeating(rounds=3))
    desk.do(desk.protocol(1))
    kept = desk.seats(1), desk.seats(3)
    assert desk.refused(BringRound(grid(FIRST), 1)) == "has_protocol"
    assert desk.refused(BringRound(grid(FIRST), 5)) == "no_such_round"
    assert "This replaces it" in str(desk.do(BringRound(grid(FIRST))).questions[0])
    assert (desk.seats(2), (desk.seats(1), desk.seats(3))) == (tuple(range(1, 11)), kept)
