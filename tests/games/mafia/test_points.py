"""Base points, extras, the best move and compensation. Each figure is worked out from the rulebook."""

from decimal import Decimal as D  # noqa: N817

import pytest

from tests.support.slips import codes, fault, figures, game, killed, points, row, scored, sheet


@pytest.mark.parametrize("player", ["citizen", "sheriff", "mafia", "don"])
def test_table_a_win_is_2_and_a_loss_is_1_in_every_role(player):
    team, other = ("red", "black") if player in ("citizen", "sheriff") else ("black", "red")
    assert figures(scored(game(team)), player, "total", "wins") == [2, 1]
    assert figures(scored(game(other)), player, "total", "wins") == [1, 0]


def test_1_11_a_draw_pays_half_at_the_table_and_1_to_those_who_left():
    result = scored(game("draw", don={"left": "yes"}, c2=killed()))
    assert [row(result, each)["base"] for each in ("citizen", "don", "c2")] == points("0.5", "1", "1")
    assert codes(result) == []


def test_1_11_a_draw_that_does_not_say_who_left_warns():
    assert codes(scored(game("draw"))) == ["draw_without_left"]
    assert codes(scored(game("draw", don={"left": "no"}))) == []


def test_1_11_the_first_killed_has_left_whatever_the_sheet_says():
    result = scored(game("draw", c2=killed(left="no")))
    assert (row(result, "c2")["base"], codes(result)) == (1, ["first_killed_left"])


@pytest.mark.parametrize("extra", ["0", "0.2", "0.4", "0.6", "0.8", "1", "1.2", "1.4", "1.6"])
def test_1_1_to_1_4_winners_and_losers_alike_get_extras_in_steps(extra):
    everyone = game("red", **{each["player"]: {"extra": extra} for each in game("red")})
    assert [each["extra"] for each in scored(everyone).standings] == [D(extra)] * 10


@pytest.mark.parametrize("extra", ["0.1", "0.3", "0.5", "0.25", "2.2", "-0.2"])
def test_1_1_any_other_extra_is_an_error(extra):
    found = fault(sheet(game("red", citizen={"extra": extra, "approved_by": "Head"})))
    assert (found.code, found.clause, found.value) == ("bad_extra", "1.1", extra)


@pytest.mark.parametrize("extra", ["1.8", "2"])
def test_1_5_the_highest_extras_need_approval(extra):
    assert fault(sheet(game("red", c2={"extra": extra}))).clause == "1.5"
    assert fault(sheet(game("red", c2={"extra": extra, "approved_by": "no"}))).clause == "1.5"
    for column in ("approved_by", "extra_approved_by"):
        assert row(scored(game("red", c2={"extra": extra, column: "Head"})), "c2")["extra"] == D(extra)


def test_1_9_an_extra_in_a_draw_is_an_error():
    assert fault(sheet(game("draw", c2={"extra": "0.2"}))).clause == "1.9"


@pytest.mark.parametrize("result", ["red", "black", "draw"])
@pytest.mark.parametrize(
    ("named", "earns", "clause"),
    [
        ("2 3 4", "0", "1.6"),
        ("8", "0.2", "1.6"),
        ("2 8 10", "0.5", "1.7"),
        ("8 9 10", "0.8", "1.8"),
        ("1 8 9", "0.5", "1.7"),
    ],
)
def test_1_6_to_1_8_a_best_move_pays_by_blacks_named_whatever_the_result(result, named, earns, clause):
    lines = scored(game(result, citizen=killed(named))).explain("citizen").lines
    assert [(each["amount"], each["clause"]) for each in lines if each["part"] == "best_move"] == [
        (D(earns), clause)
    ]


@pytest.mark.parametrize("named", ["8 8 9", "2 3 4 5", "0 2 3", "2 3 11", "two"])
def test_1_6_a_best_move_is_up_to_three_different_seats(named):
    assert fault(sheet(game("red", citizen=killed(named)))).code == "bad_best_move"


@pytest.mark.parametrize(
    ("slip", "extra"),
    [
        pytest.param({"extra": "0.8"}, "0.8", id="1.6 exactly"),
        pytest.param({"extra": "1.2"}, "0.8", id="the excess comes off the extra"),
        pytest.param({"extra": "1.2", "approved_by": "Head"}, "1.2", id="approval lifts the cap"),
        pytest.param({"extra": "1.6", "approved_by": "Head"}, "1.2", id="Reading: to 2"),
        pytest.param(
            {"extra": "1.2", "approved_by": "Head", "penalties": "3.5=0.1"}, "0.8", id="not a penalty's"
        ),
        pytest.param(
            {"extra": "1.2", "approved_by": "Head", "penalties": "6.2=0"}, "0.8", id="nor a waiver's"
        ),
        pytest.param(
            {"extra": "1.2", "approved_by": "Head", "penalties": "6.2"}, "1.2", id="a plain penalty"
        ),
        pytest.param(
            {"extra": "1.8", "approved_by": "Head", "penalties": "3.5=0.1"}, "1.2", id="1.8 needs it too"
        ),
        pytest.param(
            {"extra": "1.2", "extra_approved_by": "Head", "approved_by": "Head", "penalties": "3.5=0.1"},
            "1.2",
            id="extra_approved_by always does",
        ),
    ],
)
def test_1_10_a_full_best_move_and_the_extra_share_a_cap(slip, extra):
    result = scored(game("black", citizen=killed("8 9 10", **slip)))
    assert figures(result, "citizen", "best_move", "extra") == points("0.8", extra)


def test_1_10_the_cap_is_a_line_of_its_own_and_a_setting():
    played = game("red", citizen=killed("8 9 10", extra="2", approved_by="Head"))
    lines = scored(played).explain("citizen").lines
    assert [each["amount"] for each in lines if each["clause"] == "1.10"] == points("-0.8")
    assert row(scored(played, approved_cap="2.8"), "citizen")["extra"] == 2


def test_one_player_is_killed_first_and_only_they_have_a_best_move():
    assert fault(sheet(game("red", c2=killed(), c3=killed()))).code == "two_first_killed"
    assert fault(sheet(game("red", c2=killed(), c3={"best_move": "8 9"}))).code == "best_move_misplaced"
    assert fault(sheet(game("red", c2=killed(), c3={"best_move_hits": "0"}))).code == "best_move_misplaced"


@pytest.mark.parametrize("slip", [{"best_move": "2 3 4"}, {"best_move_hits": "0"}])
def test_where_nobody_is_marked_the_row_with_a_best_move_was_killed_first(slip):
    assert figures(
        scored(game("black", c5=slip), distance=10), "c5", "killed_first", "compensation"
    ) == points("1", "0.2")


def test_no_best_move_is_not_one_with_no_hits():
    def reasons(slip):
        return [line["reason"] for line in scored(game("red", c2=slip)).explain("c2").lines]

    assert "best_move" not in reasons(killed())
    assert "best_move" in reasons(killed(best_move_hits="0"))


def test_seats_and_hits_that_disagree_are_an_error():
    assert fault(sheet(game("red", c2=killed("8 9 3", best_move_hits="1")))).code == "best_move_differs"


def test_reading_a_black_shot_first_earns_nothing_and_is_not_counted():
    swapped = game("red", citizen={"player": "X"}, mafia=killed("9 10 2", player="citizen"))
    result = scored(swapped, *[game("black", citizen=killed())] * 2, distance=10)
    assert figures(result, "citizen", "best_move", "compensation", "killed_first") == points("0", "0.4", "2")
    assert codes(result) == ["black_first_killed"]


def killed_in(results, stage=""):
    return [game(result, stage=stage, citizen=killed(left="yes")) for result in results]


@pytest.mark.parametrize(
    ("stage", "distance", "clause", "rates"),
    [
        ("", 10, "2.1", ["0.2", "0.2", "0.3", "0.3", "0.4", "0.4"]),
        ("", 9, "2.3", ["0.2", "0.3", "0.3", "0.4", "0.4", "0.4"]),
        ("", 8, "2.3", ["0.2", "0.3", "0.3", "0.4", "0.4", "0.4"]),
        ("final", 3, "2.2", ["0.3", "0.4", "0.5", "0.5", "0.5", "0.5"]),
    ],
)
def test_2_1_to_2_3_the_count_of_first_kills_sets_one_rate_for_all(stage, distance, clause, rates):
    for count, rate in enumerate(rates, start=1):
        lines = scored(*killed_in(["black"] * count, stage), distance=distance).explain("citizen").lines
        paid = [(each["amount"], each["clause"]) for each in lines if each["part"] == "compensation"]
        assert paid == [(D(rate), clause)] * count


@pytest.mark.parametrize(
    "other", [pytest.param("red", id="2.4: won"), pytest.param("draw", id="Reading: drawn")]
)
def test_a_first_kill_that_was_not_lost_raises_the_rate_but_is_not_paid(other):
    assert row(scored(*killed_in(["black", other, other]), distance=10), "citizen")["compensation"] == D(
        "0.3"
    )


def test_stages_count_their_first_kills_separately():
    result = scored(*killed_in(["black"] * 2), *killed_in(["black"], "final"), distance=10)
    assert row(result, "citizen")["compensation"] == D("0.2") * 2 + D("0.3")


@pytest.mark.parametrize(
    ("games", "paid", "said"), [(7, "0", "none"), (8, "0.6", "table 2.3"), (10, "0.4", "table 2.1")]
)
def test_a_bare_sheets_distance_is_the_most_games_that_anyone_has(games, paid, said):
    result = scored(*killed_in(["black"] * 2), *[game("red")] * (games - 2), game("red", stage="final"))
    assert row(result, "citizen")["compensation"] == D(paid)
    assert f"qualifying: {said}, as the distance is taken as {games}" in " ".join(str(result).split())


def test_reading_a_distance_under_8_pays_nothing_and_names_the_setting():
    (warning,) = scored(*killed_in(["black"])).warnings
    assert warning.code == "short_distance"
    assert "distance=" in warning.message


@pytest.mark.parametrize(("choice", "paid"), [("long", "0.4"), ("series", "0.6"), ("none", "0")])
def test_the_setting_compensation_picks_the_qualifying_table_alone(choice, paid):
    result = scored(*killed_in(["black"] * 2), *killed_in(["black"], "final"), compensation=choice)
    assert (row(result, "citizen")["compensation"], codes(result)) == (D(paid) + D("0.3"), [])
