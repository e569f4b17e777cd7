"""A top cut through the pages and the API."""

import re

import judgedesk
from judgedesk._events.entrants import Leave
from judgedesk._events.running import ChangeSettings
from judgedesk._games.swiss.event.cut import DeclineCut, DrawCut
from judgedesk._games.swiss.event.matches import EnterResult
from judgedesk._games.swiss.event.playoffs import PlayOff, ties
from judgedesk._games.swiss.event.rounds import SetPlan
from judgedesk._games.swiss.record import FINAL, QUARTERFINAL, SEMIFINAL
from tests.support.desk.opened import Opened
from tests.support.events.table import Swiss


def semi_finals(running):
    """The leaders have played off their tie, and the quarter-finals are over."""
    running.play_on()
    running.do(
        ChangeSettings({"top_cut": "8", "third_place": "yes", "tie_breaks": "wins, opponents_average"})
    )
    running.do(SetPlan(rounds=2, override="A short evening"))
    running.do(PlayOff(*ties(running.view)[1][:2]))
    for _ in range(2):
        running.play_on()
        running.do(DrawCut())


def text_of(answer):
    assert answer.status_code == 200
    return re.sub(r"<[^>]*>", " ", answer.content.decode())


def test_every_page_names_the_cuts_rounds_and_never_shows_their_numbers(desk):
    venue = desk.Venue("swiss", prepare=semi_finals)
    assert venue.post("organiser", "discard_round", round=SEMIFINAL, agreed="1").status_code == 302
    leader = venue.event.rounds[0].tables[0].players[0]
    paths = [
        "",
        f"?round={QUARTERFINAL}",
        "rounds/",
        f"rounds/{QUARTERFINAL}/1/",
        f"players/{leader}/",
        "desk/",
    ]
    paths += ["desk/history/", "report/", "projector/", "print/bracket/", "print/slips/", "print/standings/"]
    for path in paths:
        assert not re.search(r"\b100[1-6]\b", text_of(venue.get("organiser", path))), path
    report = text_of(venue.get("public", "report/"))
    assert ("The race in the Swiss rounds" in report, "each contender needs" in report) == (True, False)
    assert re.search(
        r"Play-off\s+0\s+Won the play-off.*Quarter-finals\s+0\s+(Beat|Lost to) ",
        text_of(venue.get("public", f"players/{leader}/")),
        re.DOTALL,
    )


def test_the_bracket_is_hidden_with_the_standings_even_on_the_organisers_projector(desk):
    venue = desk.Venue("swiss", prepare=semi_finals)
    pages = [("public", ""), ("public", "rounds/"), ("judge", "print/bracket/"), ("organiser", "projector/")]
    assert all(b'class="bout' in venue.get(*each).content for each in pages)
    assert venue.post("organiser", "freeze", frozen="true", agreed="1").status_code == 302
    assert [each for each in pages if b'class="bout' in venue.get(*each).content] == []


def test_a_semi_finals_slip_left_open_during_a_correction_is_not_saved(desk):
    venue = desk.Venue("swiss", prepare=semi_finals)
    form = Opened(venue.client("judge"), venue.url + f"results/{SEMIFINAL}/")
    swapped = {"round": QUARTERFINAL, "table": 1, "score_a": 0, "score_b": 30, "reason": "Swapped"}
    venue.post("organiser", "enter_result", seen=venue.event.seen(QUARTERFINAL, 1), agreed="1", **swapped)
    assert form.send(a1="50", b1="20").status == 409
    assert not venue.event.has_results(SEMIFINAL)


def test_the_api_plays_it_out_and_every_export_scores_the_same(desk):
    venue = desk.Venue("swiss", prepare=semi_finals)
    for number in (SEMIFINAL, FINAL):
        for table in (1, 2):
            result = {"round": number, "table": table, "score_a": 10, "score_b": 40}
            assert venue.call("judge", "enter_result", result).status_code == 200
        assert venue.call("head", "draw_cut", {}).status_code == (422 if number == FINAL else 200)
    served = venue.client("public").get(venue.api + "/standings").json()
    champion = venue.event.names()[venue.event.rounds[FINAL].table(1).players[1]]
    assert (served["top_cut"]["champion"], served["standings"][0]["player"]) == (champion, champion)
    for form in ("json", "csv", "xlsx"):
        rows = judgedesk.score(venue.get("organiser", f"desk/export/{form}/").content).standings
        assert [(row["rank"], row["player"]) for row in rows] == [
            (row["rank"], row["player"]) for row in served["standings"]
        ]


def test_a_backup_brings_back_the_bracket_and_who_declined(laptop):
    from judgedesk._desk.storage import creating

    running = Swiss(12)
    running.play(4)
    running.do(ChangeSettings({"top_cut": "4", "third_place": "yes"}))
    running.do(DeclineCut(running.view.ids[running.view.scored().rows[0].name]))
    for _ in range(2):
        running.do(DrawCut())
        running.play_on()
    slug = creating.create(running.event, running.log, None).slug
    data = laptop.backups.contents()
    laptop.wipe()
    laptop.restore(data)
    assert laptop.store.view_of(laptop.store.find(slug)).event == running.event


def test_the_cut_line_makes_room_for_one_who_replaces_a_decliner(desk):
    def two_decline(running):
        for table in running.event.rounds[2].tables:
            running.do(EnterResult(2, table.number, 50 + table.number, 0))
        running.do(ChangeSettings({"top_cut": "2"}))
        first, second = (running.view.ids[row.name] for row in running.view.scored().rows[:2])
        running.do(DeclineCut(first))
        running.do(Leave(second))

    venue = desk.Venue("swiss", prepare=two_decline)
    above = venue.get("public", "").content.decode().partition("cut-line")[0]
    assert len(set(re.findall(r">(P[0-9]+)<", above))) == 4
