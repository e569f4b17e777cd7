"""The history's sentences, its rounds and its search."""

import re

import msgspec
import pytest
from django.test import RequestFactory

from judgedesk._core.i18n import speaking
from judgedesk._events.history import Change, Entry
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.decks.card_list import Card, as_text
from tests.support.desk.opened import Opened
from tests.support.desk.secrecy import pair_of
from tests.support.events.table import BOSS, Evening, Mafia, Swiss


class Script:
    """Runs commands, each with what the history should say of it."""

    def __init__(self, running):
        self.running, self.expected = running, {}

    def __call__(self, action, said, actor=BOSS, **fields):
        kind = GAMES[self.running.event.game].events.commands[action]
        return self.do(msgspec.convert(fields, kind), said, actor)

    def do(self, command, said, actor=BOSS):
        created = self.running.do(command, actor).created
        self.expected[len(self.running.log)] = f"{actor.name} {said}"
        return created

    def at(self, number, table=1):
        seats = self.running.seats(number, table)
        return seats, [self.running.view.names[each] for each in seats]


def shared():
    s = Script(Mafia(0))
    s(
        "edit_event",
        "edited the announcement: Venue: Loft; Sign up: yes",
        name="Cup",
        venue="Loft",
        signup_open=True,
    )
    s("add_entrants", "added Owl, Fox, Elk", names="Owl\nFox\nElk")
    s("sign_up", "signed up Bee", name="Bee")
    s("tick", "marked Owl as paid", entrant=1, box="paid", ticked=True)
    s("revert", "undid “Organiser marked Owl as paid”", entry=4)
    s("revert", "restored “Organiser marked Owl as paid”", entry=5)
    s("tick", "checked in Owl", entrant=1, box="arrived", ticked=True)
    s("revert", "undid a change: Owl · Paid: no", entry=4)
    s("check_in_all", "checked in Fox, Elk, Bee")
    s("set_teams", "changed the teams of Owl, Fox", teams="Reds: Owl, Fox")
    s("leave", "withdrew", s.running.player(3), entrant=3)
    s("admit", "admitted Elk", entrant=3)
    s("remove_entrant", "removed Elk from the list", entrant=3)
    cat = s("add_entrants", "added Cat", names="Kat")
    s("edit_entrant", "renamed Kat to Cat", entrant=cat, name="Cat")
    s("merge_entrants", "merged Bee into Cat", entrant=4, into=cat)
    judge = s("save_staff", "added Olena to the staff: Head judge", name="Olena", role="head_judge")
    s("remove_staff", "removed Olena from the staff", staff=judge)
    s("use_rulebook", "put the event under another rulebook", toml='name = "ours"\nextends = "imafia-3.0.1"')
    s("freeze", "hid the standings from the public", frozen=True)
    return s


def mafia():
    s = Script(running := Mafia(20))
    head = running.staff("Olena", "head_judge", "gold")
    s("keep_apart", "kept P1, P2 apart", players=[1, 2])
    s("draw_seating", "drew the seating for 2 rounds", rounds=2, seed=1)
    (first, *_), (name, *_) = s.at(1)
    s.do(running.protocol(1, 2, confirmed=False), "saved a draft of table 2", head)
    s.do(running.protocol(1, 2), "confirmed table 2: red won", head)
    s.do(running.protocol(1, 2, "black", reason="A slip"), "corrected table 2: black won")
    s("void_game", "voided the game at table 2", round=1, table=2, reason="A card was shown")
    running.do(running.protocol(1, extras={1: "1.8"}))
    item, extra = running.event.requests(running.view.rules)[0].item, f"{name} · Extra 1.8 · table 1"
    s("decide", f"approved: {extra}", head, item=item, granted=True)
    s("reconsider", f"took back the decision on {extra}", head, item=item)
    s("decide", f"refused: {extra}", head, item=item)
    running.do(msgspec.convert({"item": item}, GAMES["mafia"].events.commands["reconsider"]), head)
    s("drop_request", f"went on without the approval: {extra}", item=item)
    appeal = s("appeal", "appealed about table 1: Unfair", round=1, table=1, claim="Unfair")
    s("decide_appeal", "decided the appeal about table 1: Fair", appeal=appeal, decision="Fair")
    ruling = s("give_ruling", f"gave a penalty: {name} · 6.7", entrant=first, clause="6.7", amount="1")
    s("withdraw_ruling", f"withdrew a penalty: {name} · 6.7", ruling=ruling, reason="A slip")
    s("assign_judge", "gave Round 2, table 1 to Olena", round=2, table=1, judge=head.staff)
    running.do(running.protocol(1, 2))
    (one, two, *_), (a, b, *_) = s.at(2)
    s("swap_seat", f"gave the seat of {a} to {b}: Round 2, table 1", round=2, table=1, seat=1, entrant=two)
    spare = running.add("Spare")
    s("keep_in_reserve", "kept Spare as a reserve", entrant=spare)
    s("substitute", f"replaced {a} with Spare: Round 2", entrant=one, by=spare, from_round=2)
    s("end_stage", "ended the stage early, and dropped games of Round 2")
    s("make_cut", "seated the final: …", games=1, seed=1)
    old, names = running.event.cut.finalists, running.view.names
    s("decline_final", f"called up …, since {names[old[0]]} declined", entrant=old[0])
    s("disqualify", "disqualified Spare", entrant=spare, reason="Cheated")
    return s


def semifinal():
    s = Script(running := Mafia(30))
    s("change_settings", "changed the rules: …: 3", settings={"win": "3"})
    rows = (f"P{at},P{at + 10},P{at + 20}" for at in range(1, 11))
    s("bring_round", "brought in a seating: Round 1", grid="\n".join(rows))
    running.play_on()
    s("make_semifinal", "seated the semifinals: …", games=1, seed=1)
    running.play_on()
    s("announce", "announced the standings as provisional")
    s("finish", "closed the event, and made the standings final")
    s("start_ceremony", "started the prize ceremony")
    s("reveal_prize", "revealed “Place 1”: P… (6)", shown=0)
    s("ceremony_back", "took the prize ceremony one step back", shown=1)
    s("end_ceremony", "ended the prize ceremony, and showed the standings", shown=0)
    s("reopen", "reopened the event", reason="A slip")
    return s


def evening():
    s = Script(Evening(11))
    s("arrive", "added Owl to the queue", names="Owl")
    s("pick", "put Owl into the next game", entrant=12, plays=True)
    s("pick", "took P1 out of the next game", entrant=1, plays=False)
    s("pick_host", "chose P1 to host", entrant=1, hosts=True)
    s("seat_game", "seated Game 1: …Owl…")
    s("rate_game", "left Game 1 unrated", round=1, table=1, rated=False)
    s("cancel_game", "cancelled the seating of …Owl…", round=1)
    return s


def swiss():
    s = Script(running := Swiss(7))
    s("set_plan", "changed the plan: …Minutes: 45", minutes=45)
    s("load_cards", "changed the card list", cards=as_text([Card(1, "troop", 3, ("dark",), name="Archer")]))
    s("save_deck", "saved the deck list of P1", entrant=1, cards="1 2 3")
    s("check_deck", "checked the deck of P2", entrant=2, checked=True)
    s("fix_table", "fixed P1 to table 9", entrant=1, table=9)
    s("fix_table", "freed P1 from a fixed table", entrant=1)
    s("pair_apart", "kept P1, P2 apart", players=[1, 2])
    s("give_bye", "gave P1 a bye in round 3, with points: 1", entrant=1, round=3, points="1")
    s("cancel_bye", "cancelled the bye of P1 in round 3", bye=max(running.event.byes))
    s("change_settings", "changed the rules: …", settings={"bye_requests": "yes", "top_cut": "4"})
    s("ask_for_bye", "asked for a bye for P2 in round 3", running.player(2), entrant=2, round=3)
    s("draw_round", "paired Round 1", round=1, seed=1)
    s("discard_round", "discarded Round 1", round=1)
    s("draw_round", "paired Round 1", round=1, seed=2)
    s("publish_round", "published Round 1", round=1)
    # The round is drawn again after this report, which must keep its own players.
    (one, _), (a, b) = s.at(1)
    s(
        "report_result",
        f"reported table 1: {a} 9–7 {b}",
        running.player(one),
        round=1,
        table=1,
        score_a=9,
        score_b=7,
    )
    s("revert", f"undid “{a} reported table 1: {a} 9–7 {b}”", entry=len(running.log))
    s("draw_round", "paired Round 1 again", round=1, again=True, seed=3)
    assert s.at(1)[1] != [a, b]
    ((one, _), (a, _)), ((other, _), (c, _)) = s.at(1), s.at(1, 2)
    s("swap_players", f"swapped {a} and {c}", first=one, second=other)
    s("publish_round", "published Round 1", round=1)
    s("take_bye", "added a table: …Late…", entrant=running.add("Late"))
    s("add_table", "added a table: Ana – Bea", first=running.add("Ana"), second=running.add("Bea"))
    s("start_clock", "started the clock of Round 1", round=1)
    s("extend_table", "set the extra time of table 1 to 5 min", round=1, table=1, minutes=5)
    (one, two), (a, b) = s.at(1)
    first = {"round": 1, "table": 1}
    s("report_result", f"reported table 1: {a} 9–7 {b}", running.player(one), **first, score_a=9, score_b=7)
    s(
        "report_result",
        f"disagreed about table 1: {a} 7–9 {b}",
        running.player(two),
        **first,
        score_a=7,
        score_b=9,
    )
    s("enter_result", f"confirmed table 1: {a} 8–8 {b}", **first, score_a=8, score_b=8)
    s("rule", f"ruled at table 1: {b} · Forfeit", **first, side=1, sanction="forfeit", incident="other")
    s(
        "lift_ruling",
        f"withdrew a ruling at table 1: {b} · Forfeit",
        **first,
        side=1,
        sanction="forfeit",
        reason="No",
    )
    s("no_show", f"ruled at table 2: {s.at(1, 2)[1][0]} · Forfeit · …", round=1, table=2, side=0)
    rest = [
        {"round": 1, "table": each.number, "score_a": 30, "score_b": 10}
        for _, each in running.event.open_tables()
    ]
    s("enter_results", "entered 3 results: table 3, table 4, table 5", results=rest)
    s("end_early", "ended play after round 1", reason="The shop closes")
    s("decline_cut", "took Bea out of the top cut, at their wish", entrant=running.view.ids["Bea"])
    s("draw_cut", "paired Semi-finals", seed=1)
    return s


def play_offs():
    s = Script(running := Swiss(8))
    running.play(1)
    s("end_early", "ended play after round 1", reason="The shop closes")
    ((one, _), (a, _)), ((two, _), (b, _)) = s.at(1), s.at(1, 2)
    s("play_off", f"set a play-off: {a} – {b}", first=one, second=two)
    s("cancel_play_off", f"cancelled a play-off: {a} – {b}", round=0, table=1)
    s("draw_play_offs", "drew play-offs by lot: … – …, … – …", rank=1, seed=1)
    (loser, name) = (each[1] for each in s.at(1))
    s("split_entrant", f"split Twin off from {name}: Round 1", entrant=loser, name="Twin", rounds=[1])
    return s


SCRIPTS = [shared, mafia, semifinal, evening, swiss, play_offs]


@pytest.fixture(scope="module")
def scripts():
    return {each: each() for each in SCRIPTS}


def telling_of(running):
    from judgedesk._desk.storage import creating
    from judgedesk._desk.web.telling import Telling
    from judgedesk._desk.web.visit import Visit

    return Telling(Visit(RequestFactory().get("/"), creating.create(running.event, running.log, None), BOSS))


@pytest.mark.parametrize("name", SCRIPTS)
def test_each_entry_is_a_sentence_that_names_what_changed(desk, scripts, name):
    """Three dots stand for what a draw decided, or for words from elsewhere."""
    telling, wrong = telling_of(scripts[name].running), []
    for number, expected in scripts[name].expected.items():
        sentence = telling.sentence(telling.deed(number, telling.log.rounds[number]))
        if not re.fullmatch(".*".join(map(re.escape, expected.split("…"))), str(sentence)):
            wrong.append((str(sentence), expected))
        for lang in ("uk", "es"):
            english = str(sentence)
            with speaking(lang):
                assert str(sentence) != english
    assert wrong == []


def test_every_command_is_in_a_script_so_none_falls_back_to_its_title(scripts):
    told = {each.running.log[number - 1].action for each in scripts.values() for number in each.expected}
    assert {action for game in ("mafia", "swiss") for action in GAMES[game].events.commands} - told == set()


def test_an_entry_that_makes_no_sense_is_told_by_its_title(desk):
    running = Mafia(10)
    running.log.append(Entry(running.now, "Olena", "save_protocol", (Change("results", "x", 1, [2]),)))
    telling = telling_of(running)
    assert str(telling.sentence(telling.deed(2))).startswith("Olena used “Save the protocol”")


def entries(venue, role, query=""):
    return [
        int(each) for each in re.findall(r'id="entry-(\d+)"', venue.get(role, f"desk/history/{query}").text)
    ]


def test_entries_stand_under_their_round_and_are_found_by_player_table_and_round(desk):
    """The log is: players, round 1 paired and published, its 12 results, then round 2."""
    venue = desk.Venue("swiss", 24)
    text = Opened(venue.client("head"), venue.url + "desk/history/").text
    assert re.search(
        "Find Round 2 .* paired Round 2 .* Round 1 .* confirmed table 12: .* Before play .* added P1",
        text,
    )
    assert entries(venue, "head", "?round=1") == list(range(15, 1, -1))
    assert entries(venue, "head", "?q=confirmed+table+1") == [4]
    names = venue.running.view.names
    assert entries(venue, "head", f"?round=1&q=confirmed+{names[venue.running.seats(1, 3)[0]]}+3") == [6]
    assert entries(venue, "head", "?q=nobody") == []


def test_a_search_tells_a_playing_judge_nothing_of_their_own_games_draft(desk):
    from judgedesk._events.staff import link_to_player

    def draft(result):
        def prepare(running):
            head = next(key for key, each in running.event.staff.items() if each.role == "head_judge")
            link_to_player(running.event, head, running.seats(2)[0])
            running.do(running.protocol(2, result=result, confirmed=False))
            running.log[-1] = msgspec.structs.replace(running.log[-1], reason=f"Surely {result}")

        return prepare

    red, black = pair_of(desk, "mafia", draft("red"), draft("black"))
    assert entries(black, "organiser", "?q=black") == [len(black.running.log)]
    assert entries(black, "head", "?q=black") == entries(red, "head", "?q=black") == []
