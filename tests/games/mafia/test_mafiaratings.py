"""mafiaratings' logs with removals, quitting and misses. The right end is in `winner` and `death`."""

import json

import pytest

import judgedesk
from judgedesk._api.logs import replay
from tests.support.samples import sample
from tests.support.slips import ROLES, SEATS, codes, fault

THEIRS = {"citizen": "civ", "sheriff": "sheriff", "mafia": "maf", "don": "don"}
IN_THE_DAY = [
    {"time": "speaking", "speaker": 2},
    {"time": "speaking", "speaker": 1},
    {"time": "voting start"},
    {"time": "voting", "votingRound": 0},
    {"time": "voting kill all", "votingRound": 2},
]


def log():
    """Seat 3 is shot. On day 1, seats 2 to 1 speak, and 4 and 8 are nominated. A ППК ends day 2."""
    players = [{"name": name, "role": THEIRS[role]} for name, role in zip(SEATS, ROLES, strict=True)]
    for black in players[7:]:
        black["shooting"] = [3]
    players[2]["death"] = {"round": 1, "type": "night"}
    players[1]["nominating"], players[4]["nominating"] = [None, 4], [None, 8]
    players[9]["death"] = {"round": 2, "type": "teamKickOut", "time": {"round": 2, "time": "voting start"}}
    return {"winner": "civ", "players": players}


def vote_out_8(game, absent):
    for seat, player in enumerate(game["players"], start=1):
        player["voting"] = [] if seat in (3, absent) else [None, 8]
    game["players"][7]["death"] = {"round": 1, "type": "day"}


def ended(game):
    return json.loads(replay(json.dumps(game).encode(), None, None, "en").render("json"))


def assert_ends_as_recorded(game):
    end = ended(game)
    deaths = {seat: each["death"] for seat, each in enumerate(game["players"], start=1) if "death" in each}
    shot_first = [seat for seat, death in deaths.items() if death == {"round": 1, "type": "night"}]
    assert end["result"] == {"civ": "red", "maf": "black"}[game["winner"]]
    assert sorted(end["left"]) == sorted(deaths)
    assert end["first_killed"] == next(iter(shot_first), None)
    return end


@pytest.mark.parametrize("is_held", [False, True], ids=["cancelled", "held"])
@pytest.mark.parametrize("seat", [1, 2, 4], ids=["the last speaker", "the first", "a nominee"])
@pytest.mark.parametrize("how", ["kickOut", "giveUp", "warnings", "techFouls"])
def test_a_player_may_leave_at_any_moment_of_the_day_whatever_that_does_to_the_vote(how, seat, is_held):
    for time in IN_THE_DAY:
        game, when = log(), {"round": 1, **time}
        fouls = {"warnings": {how: [when] * 4}, "techFouls": {how: [when] * 2}}.get(how)
        game["players"][seat - 1] |= {"death": {"round": 1, "type": how}, **(fouls or {})}
        if not fouls:
            game["players"][seat - 1]["death"]["time"] = when
        if is_held:
            vote_out_8(game, seat)
        end = assert_ends_as_recorded(game)
        assert end["left"] == [3, seat, *[8] * is_held, 10]
        assert [each["seat"] for each in end["discipline"]] == [*[seat] * (how != "giveUp"), 10]
        assert len(end["warnings"]) == is_held


def test_where_a_black_has_no_shot_the_victims_record_decides():
    game = log()
    vote_out_8(game, 3)
    game["players"][8]["shooting"] = [None]
    assert assert_ends_as_recorded(game)["first_killed"] == 3
    del game["players"][2]["death"]
    assert assert_ends_as_recorded(game)["first_killed"] is None


def test_a_vote_that_nothing_cancelled_must_have_put_someone_out():
    assert fault(json.dumps(log()).encode()).code == "illegal_step"


def test_the_apis_list_is_read_and_an_unrated_game_left_out():
    game = log()
    vote_out_8(game, 3)
    result = judgedesk.score(json.dumps({"count": 2, "games": [game | {"rating": False}, game]}).encode())
    assert {each["games"] for each in result.standings} == {1}
    assert "games_skipped" in codes(result)
    assert "unrated" in fault(json.dumps(game | {"rating": False}).encode()).message


def test_a_copy_and_nameless_seats_among_several_games_are_pointed_out():
    game = log()
    vote_out_8(game, 3)
    del game["players"][0]["name"]
    assert {"repeated_log", "nameless_seats"} <= set(
        codes(judgedesk.score(json.dumps([game, game]).encode()))
    )


def test_logs_played_through_that_programs_own_rules():
    paths = sorted(sample("../cases/mafiaratings").glob("*.json"))
    assert paths
    for path in paths:
        assert_ends_as_recorded(json.loads(path.read_bytes()))
