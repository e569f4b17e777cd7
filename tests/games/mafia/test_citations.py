"""Rules have names, and their clauses belong to the rulebook."""

import json
import re

import msgspec
import pytest

import judgedesk
from judgedesk._api.logs import replay
from judgedesk._core.problems import RefusedError
from judgedesk._core.rulebook import resolve
from judgedesk._core.rulefile import parsed
from judgedesk._games.mafia.citations import Citations
from judgedesk._games.mafia.play.proposals import proposed
from judgedesk._games.mafia.play.steps import Concede, Forfeit, Log, Remove, Shoot
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.schema import IMAFIA, SCHEMA
from judgedesk._games.registry import GAMES
from tests.support import ROOT
from tests.support.mafia.game import Game
from tests.support.slips import fault, faults, game, killed, sheet

OURS = IMAFIA.read_text("utf-8")
OLD_CUP = ROOT / "tests" / "old" / "0.1.0" / "cup.json"
# Every clause is moved ten sections on: 4.2.1 becomes 14.2.1.
RENUMBERED = re.sub(r'(?:(?<=")|(?<=under ))(?=[1-6][."])', "1", OURS).replace("3.0.1", "other")
OLD_NUMBER = re.compile(r"(?<![\d.])[1-6]\.\d+\.\d|(under|Clause|clause|\() ?[1-6]\.\d")


def rules_of(*texts):
    return Rules(resolve([parsed("rules.toml", text) for text in texts], SCHEMA, {}))


@pytest.fixture
def other(tmp_path, monkeypatch):
    (tmp_path / "other.toml").write_text(RENUMBERED, "utf-8")
    monkeypatch.setitem(GAMES["mafia"].rulebooks, "other", tmp_path / "other.toml")
    return "other"


@pytest.mark.parametrize("name", GAMES["mafia"].rulebooks)
def test_a_built_in_rulebook_names_its_own_clauses(name):
    assert "rules" in GAMES["mafia"].built_in(name).files[0].content


def test_the_rulebook_that_the_first_release_pinned_cites_as_ours_does():
    pinned = json.loads(OLD_CUP.read_bytes())["event"]["rulebook"][0]["toml"]
    assert "[rules]" not in pinned
    assert rules_of(pinned).cites == rules_of(OURS).cites
    assert rules_of(pinned, "[settings]\nwin = 3").cites.critical_removal == "6.3"
    uncited = [name for name, clause in rules_of(pinned).cites._asdict().items() if not clause]
    assert uncited == ["clean_win"]  # iMafia has no bonuses


def test_a_club_may_move_a_rule_but_only_to_a_clause_that_exists():
    own = '[clauses."7.1"]\nen = "Sent off."\nminus = 1\n[rules]\nremoval = "7.1"'
    assert rules_of(OURS, own).cites == rules_of(OURS).cites._replace(removal="7.1")
    for text, code in (
        ('removal = "7.1"', "bad_value"),
        ("removal = 6.1", "bad_value"),
        ('x = "2"', "unknown_key"),
    ):
        with pytest.raises(RefusedError) as refused:
            rules_of(OURS, f"[rules]\n{text}")
        assert [each.code for each in refused.value.faults] == [code]


def test_a_rulebook_must_name_the_rules_of_scoring_and_may_lack_a_penalty():
    with pytest.raises(RefusedError) as refused:
        rules_of(OURS.replace('waiver = "3.6"', ""))
    assert [str(each.cause) for each in refused.value.faults] == ["The rulebook does not give rules.waiver."]
    rules = rules_of(re.sub(f"(?m)^({'|'.join(Citations._field_defaults)}) = .*", "", OURS))
    played = Game().do(Remove(3)).quiet_day().until("speech").do(Forfeit(9))
    assert proposed(played.steps, played.settings, played.state, rules) == []
    assert rules.note_needed("") is rules.note_needed("6.8") is None


def test_points_cite_the_clauses_of_another_rulebook(other):
    waived = {"penalties": "14.2.1=0", "approved_by": "Heron"}
    data = sheet(
        game("red", c2=killed("8 9 10", extra="1"), c3=waived, c4={"minus": "0.3"}, don={"extra": "0.2"}),
        game(
            "draw", c2={"left": "yes", "discipline": "1"}, mafia=killed(), m2={"penalties": "15.3.2; 15.2.3"}
        ),
    )
    result = judgedesk.score(data, rulebook=other, settings={"compensation": "series"})
    explained = [result.explain(row["player"]) for row in result.standings]
    assert {line["clause"] for each in explained for line in each.lines} == {
        *("table", "11.1", "11.2", "11.6", "11.8", "11.10", "11.11"),
        *("12.4", "13.3", "13.4", "14.2.1", "15.3.2", "15.2.3"),
    }
    assert {each.code: each.clause for each in result.warnings}["unattributed_penalties"] == "13.1"
    said = " ".join(word for each in explained for word in str(each).split())
    assert "waived under 13.6" in said
    assert not OLD_NUMBER.search(said)


@pytest.mark.parametrize(
    ("result", "cells", "clause"),
    [
        ("red", {"extra": "0.3"}, "11.1"),
        ("black", {"extra": "0.3"}, "11.1, 11.2"),
        ("red", {"extra": "much"}, "11.1"),
        ("red", {"extra": "2"}, "11.5"),
        ("draw", {"extra": "0.2"}, "11.9"),
        ("red", killed("8 8 9"), "11.6–11.8"),
        ("red", killed("nobody knows"), "11.6–11.8"),
        ("red", {"penalties": "what?"}, "13.1"),
        ("red", {"penalties": "11.1=0.2"}, "13.1"),
        ("red", {"minus": "0.25"}, "13.2"),
        ("red", {"penalties": "14.2.1=0"}, "13.6"),
    ],
)
def test_faults_cite_the_clauses_of_another_rulebook(other, result, cells, clause):
    found = fault(sheet(game(result, c2=cells)), rulebook=other)
    assert found.clause == clause
    assert not OLD_NUMBER.search(found.message)


def test_a_ruling_is_read_under_another_rulebook_and_ours_is_unknown_there(other):
    ruling = {"player": "c2", "penalties": "16.7=1", "approved_by": "Heron"}
    lines = judgedesk.score(sheet(game("red"), ruling), rulebook=other).explain("c2").lines
    assert [line["clause"] for line in lines] == ["table", "16.7"]
    assert fault(sheet(game("red"), ruling | {"extra": "0.2"}), rulebook=other).clause == "16.7"
    unknown = faults(sheet(game("red", c2={"penalties": "4.2.1"})), rulebook=other)
    assert [(each.code, each.clause) for each in unknown] == [("unknown_clause", "13.1")]


def test_a_template_and_a_replay_cite_the_clauses_of_another_rulebook(other):
    assert "14.2.1; 14.1.1=0.3" in str(GAMES["mafia"].blank(rules_of(RENUMBERED)).hints["penalties"])
    assert rules_of(RENUMBERED).note_needed("16.8")
    assert not rules_of(RENUMBERED).note_needed("6.8")
    played = Game().do(Remove(3), Forfeit(9))
    log = msgspec.json.encode(Log("judgedesk-game", 1, tuple("ABCDEFGHIJ"), tuple(played.steps)))
    for rulebook, removal, forfeit in ((other, "16.1", "16.5"), (None, "6.1", "6.5")):
        replayed = replay(log, rulebook, None, "en")
        assert [each["clause"] for each in json.loads(replayed.render("json"))["discipline"]] == [
            removal,
            forfeit,
        ]
        assert f"removed,3,,{removal}" in replayed.render("csv").decode()


def test_proposals_cite_the_clauses_of_another_rulebook():
    games = (
        Game().do(Remove(7)).quiet_day(2).speeches(3, 8).votes((4, 5, 8, 9, 10)).night(6),
        Game().quiet_day(1).until("best_move").do(Remove(7), Forfeit(9)),
        Game().speeches(10, 1).votes(tuple(range(1, 10))).night().do(Concede("black")),
        Game().quiet_day(1).quiet_day(2).quiet_day(3).speeches().do(Shoot({8: 4, 9: 5, 10: 4}), Remove(4)),
    )
    ours, theirs = (
        [each for played in games for each in proposed(played.steps, played.settings, played.state, rules)]
        for rules in (rules_of(OURS), rules_of(RENUMBERED))
    )
    assert [each.clauses for each in theirs] == [
        tuple(f"1{clause}" for clause in each.clauses) for each in ours
    ]
    assert len({clause for each in theirs for clause in each.clauses}) == 17
    spared = " ".join(str(each.spared) for each in theirs)
    assert "(14.8.4)" in spared
    assert not OLD_NUMBER.search(spared)
