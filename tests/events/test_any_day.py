"""What happens at an event of either game, and its file."""

import json
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import judgedesk
from judgedesk._api.events import imported
from judgedesk._core.json_file import dumps
from judgedesk._core.problems import RefusedError
from judgedesk._desk.api import openapi
from judgedesk._events.commands import Actor
from judgedesk._events.entrants import (
    AddEntrants,
    EditEntrant,
    Leave,
    MergeEntrants,
    RemoveEntrant,
    SignUp,
    SplitEntrant,
    Tick,
)
from judgedesk._events.running import (
    Announce,
    ChangeSettings,
    DecideAppeal,
    Finish,
    LodgeAppeal,
    Reopen,
    Revert,
    UseRulebook,
)
from judgedesk._events.view import differences
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.swiss.event.matches import EnterResult, Rule
from judgedesk._games.swiss.event.rounds import DrawRound, PlayOff, PublishRound, SwapPlayers
from judgedesk._games.swiss.event.spec import NewSwiss
from tests.support.events.table import Mafia, Running, Swiss, as_file
from tests.support.mafia.random_games import SETTINGS, events
from tests.support.samples import sample
from tests.support.slips import EXAMPLES, fault, matches, sheet


def test_sign_up_fills_the_places_then_a_waiting_list_which_moves_up():
    desk = Running(NewSwiss("Open", signup_open=True, capacity=2))
    for name in "ABCD":
        desk.do(SignUp(name), Actor())
    desk.do(RemoveEntrant(1))
    assert [each.status for each in desk.event.entrants.values()] == ["entered", "entered", "waiting"]
    assert Swiss().refused(SignUp("E"), Actor()) == "signup_closed"


def test_one_nickname_twice_needs_a_club_to_tell_the_players_apart():
    desk = Swiss(0)
    assert desk.refused(AddEntrants("Owl\n0wl\nOWL ")) == "name_taken"
    assert "Sunday" in str(
        desk.do(AddEntrants("Sunday:\n1. Owl (Lviv)\n2. Owl (Kyiv)\n3. Fox (Kyiv)")).questions[0]
    )
    assert list(desk.view.names.values()) == ["Owl (Lviv)", "Owl (Kyiv)", "Fox"]


@pytest.mark.parametrize("name", ["BYE", "Libre", "both", "Ambos"])
def test_a_swiss_player_cannot_have_a_name_that_a_sheet_reads_as_a_word(name):
    assert Swiss().refused(AddEntrants(name)) == "reserved_name"
    assert fault(None, judgedesk.pair, players=["Ana", name]).code == "reserved_name"


def test_rename_split_and_merge_keep_every_result():
    desk = Swiss()
    desk.play(3)
    before = desk.view.scored().standings
    twin = desk.do(SplitEntrant(1, "Twin", (2,))).created
    assert desk.row(1)["points"] + desk.row(twin)["points"] == next(
        row["points"] for row in before if row["player"] == "P1"
    )
    assert desk.refused(MergeEntrants(2, 1)) == "not_one_person"
    assert desk.refused(RemoveEntrant(twin)) == "has_games"
    desk.do(MergeEntrants(1, twin))
    desk.do(EditEntrant(twin, "P1"))
    assert desk.view.scored().standings == before


def test_an_appeal_is_recorded_and_keeps_the_event_provisional_until_decided():
    desk = Swiss(2)
    desk.play(1)
    appeal = desk.do(LodgeAppeal(1, 1, "Miscounted"), desk.player(1)).created
    desk.do(Announce())
    assert (desk.event.progress.status, desk.refused(Finish())) == ("provisional", "unfinished")
    desk.do(DecideAppeal(appeal, "Rejected"), desk.staff("Heron", "head_judge"))
    desk.do(Finish())
    kept = desk.event.appeals[appeal]
    assert (kept.by, kept.claim, kept.decision, kept.decided_by) == ("P1", "Miscounted", "Rejected", "Heron")


def test_a_closed_event_takes_no_results_until_reopened_and_keeps_its_first_table():
    desk = Swiss(2)
    desk.play(1)
    desk.do(Finish())
    assert desk.refused(Rule(1, 1, 0, "repeated_ids", "forfeit")) == "event_final"
    desk.do(Reopen("A repeated ID"))
    desk.do(Rule(1, 1, 0, "repeated_ids", "forfeit"))
    desk.do(Finish())
    first, second = desk.event.announcements.values()
    assert [(old.rank, new.rank) for _, old, new in differences(first.table, second.table)] == [
        (2, 1),
        (1, 2),
    ]


def test_undoing_a_reopening_does_not_close_an_unfinished_event():
    desk = Swiss(2)
    desk.start_round()
    desk.play_on((9, 9))
    desk.do(Finish())
    desk.do(Reopen("A play-off after all"))
    desk.do(PlayOff(1, 2))
    assert desk.refused(Revert(len(desk.log) - 1)) == "unfinished"


def test_an_event_is_scored_by_its_own_copy_of_the_rulebook():
    desk = Swiss(2)
    desk.play(1)
    assert b"settings = { win = 3 }" in as_file(desk)
    older = as_file(desk).replace(b"settings = { win = 3 }", b"settings = { win = 5 }")
    assert judgedesk.score(older).standings[0]["points"] == 5
    assert judgedesk.score(older, rulebook="compensated-swiss").standings[0]["points"] == 3
    assert judgedesk.score(older, settings={"win": 4}).standings[0]["points"] == 4


def test_changing_the_rules_is_previewed_and_cannot_spoil_a_game():
    desk = Mafia()
    desk.do(DrawSeating(1))
    desk.do(desk.protocol(1, extras={1: "0.2"}))
    assert desk.do(UseRulebook((EXAMPLES / "club.toml").read_text("utf-8"))).previews
    assert desk.row(desk.seats(1)[1])["total"] == 1
    assert desk.refused(ChangeSettings({"extra_step": "0.5"})) == "bad_extra"
    assert desk.refused(ChangeSettings({"win": "lots"})) == "bad_value"
    assert desk.refused(UseRulebook(f'extends = "{(EXAMPLES / "club.toml").as_posix()}"')) == "no_extends"


def test_a_revert_leaves_later_changes_to_other_things_alone():
    desk = Swiss()
    desk.do(Tick(1, "paid", True))
    desk.do(EditEntrant(1, "Owl"))
    desk.do(Revert(2))
    assert (desk.event.entrants[1].name, desk.event.entrants[1].paid) == ("Owl", False)
    desk.do(EditEntrant(1, "Fox"))
    assert desk.refused(Revert(3)) == "changed_since"


def test_a_revert_never_strands_a_result_or_puts_it_on_other_players():
    desk = Swiss()
    desk.start_round()
    desk.do(SwapPlayers(desk.seats(1, 1)[0], desk.seats(1, 2)[0]))
    desk.play_on()
    assert [desk.refused(Revert(entry)) for entry in (1, 2, 3, 4)] == [
        "dangling",
        "changed_since",
        "dangling",
        "changed_since",
    ]


def test_an_id_is_not_given_again_after_a_revert():
    desk = Swiss()
    first = desk.add("Owl")
    desk.do(Revert(2))
    assert desk.add("Fox") != first


@given(st.randoms(use_true_random=True))
def test_reverting_a_days_writes_in_reverse_undoes_it_and_its_file_scores_the_same(chance):
    desk = Swiss(7)
    states = [desk.event]
    for _ in range(40):
        last, table, player = desk.event.last_round(), chance.randint(1, 3), chance.randint(1, 7)
        result = EnterResult(
            last,
            table,
            chance.randrange(30),
            chance.randrange(30),
            seen=desk.event.seen(last, table),
            reason="Typo",
        )
        rare = chance.choice(
            [
                Leave(player),
                Tick(player, "arrived", True),
                Rule(1, table, 0, "conduct", "forfeit"),
                SwapPlayers(player, 1),
            ]
        )
        try:
            desk.do(chance.choice([DrawRound(last + 1), PublishRound(last), result, result, result, rare]))
        except RefusedError:
            continue
        states.append(desk.event)
    assert judgedesk.score(as_file(desk)).standings == desk.view.scored().standings
    for entry in range(len(states), 1, -1):
        if desk.log[entry - 1].changes:
            desk.do(Revert(entry))
        assert desk.event == states[entry - 2]


def through_the_desk(data, **options):
    return judgedesk.score(dumps(imported(data, "results.csv", "Organiser", **options).content))


@given(events(), SETTINGS)
def test_any_mafia_sheet_scores_the_same_as_an_event(games, settings):
    direct, event = (
        judgedesk.score(sheet(*games), settings=settings),
        through_the_desk(sheet(*games), settings=settings),
    )
    assert (event.standings, event.awards) == (direct.standings, direct.awards)


def test_a_swiss_sheet_scores_the_same_as_an_event():
    data = matches(
        "1,A,B,30,30,A",
        "1,C,D,,,,both",
        "1,E,,0,0",
        "1,F,G,9,0",
        "1,H,I,9,0",
        "2,A,C,9,0,,,A",
        "2,B,D,,",
        "playoff,F,H,,,H",
    )
    assert through_the_desk(data).standings == judgedesk.score(data).standings


@pytest.mark.parametrize("name", ["imafia-series.blocks.csv", "swiss-store-event.csv"])
def test_real_results_score_the_same_as_events(name):
    assert through_the_desk(sample(name).read_bytes()).standings == judgedesk.score(sample(name)).standings


def test_the_committed_schema_is_current_and_describes_real_files():
    committed = json.loads(Path(EXAMPLES.parent, "docs", "event.schema.json").read_bytes())
    assert committed == openapi.event_schema(), "run tools/schemas.py"
    for name in ("mafia", "swiss"):
        written = dumps(imported((EXAMPLES / f"{name}.csv").read_bytes(), name, "Organiser").content)
        jsonschema.validate(json.loads(written), committed)


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda data: data[:-50], "bad_json"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "newer_format"),
        (lambda data: data.replace(b"judgedesk-event", b"other"), "other_format"),
        (lambda data: data.replace(b'"paid"', b'"payed"'), "bad_json"),
        (lambda data: data.replace(b'"extra": "0.2"', b'"extra": "NaN"'), "bad_json"),
        (lambda data: data.replace(b'"extra": "0.2"', b'"extra": "sNaN"'), "bad_json"),
        (lambda data: data.replace(b'"extra": "0.2"', b'"extra": "0.3"'), "bad_extra"),
        (lambda data: data.replace(b'"1-1"', b'"1-2"'), "dangling"),
        (lambda data: data.replace(b'"Owl"', b'"Comet"'), "name_taken"),
        (lambda data: data.replace(b"win = 2, ", b""), "missing_setting"),
        (lambda data: b'{"a":' * 100_000, "too_deep"),
        (lambda data: b'{"a":' * 50 + b"1" + b"}" * 50, "too_deep"),
    ],
)
def test_a_damaged_event_file_is_refused(spoil, code):
    sound = dumps(imported((EXAMPLES / "mafia.csv").read_bytes(), "mafia", "Organiser").content)
    assert fault(spoil(sound)).code == code


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_event_file_saved_again_by_an_editor_still_opens(encoding):
    desk = Swiss(2)
    desk.play(1)
    assert (
        judgedesk.score(as_file(desk).decode().replace("\n", "\r\n").encode(encoding)).standings
        == desk.view.scored().standings
    )
