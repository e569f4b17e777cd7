"""Every kind of page of `demo`, on a phone and a laptop, light and dark, in each language."""

import re

import pytest
from playwright.sync_api import expect

from judgedesk._desk.demo.names import NAMES
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.decks.words import FACTION_NAMES
from tests.support.browser.audit import LANGUAGES, LOOKS, faults_of
from tests.support.browser.person import LAPTOP, Person
from tests.support.browser.wording import foreign
from tests.support.desks import new_desk

LONG_NAME = "Найдовшийпсевдонімбезжодногопробілу" + "Ш" * 20
PUBLIC = ("", "rounds/", "rounds/1/1/", "players/", "players/3/", "rules/", "projector/")
SHARED = ("report/", "share/", "embed/")
CLUB = ("", "players/", "players/3/", "rating/", "rules/", "seasons/", "seasons/1/")
CLUB += ("events/", "records/", "seasons/1/players/3/")
MANAGING = (
    "new/",
    "players/add/",
    "players/3/edit/",
    "rules/edit/",
    "import/",
    "rules/edit/?presets=1",
    "seasons/new/",
    "seasons/1/rules/?start=mafclub",
    "seasons/1/final/",
)
MANAGING += ("manage/", "manage/details/", "manage/events/", "seasons/1/delete/")
BACKSTAGE = ("desk/", "desk/players/", "desk/staff/", "desk/history/", "desk/more/", "desk/links/entrant/3/")
PAPER = {
    "mafia": ("seating", "seating-by-player", "protocols", "crib", "standings", "diplomas", "player-cards"),
    "swiss": ("pairings", "slips", "standings", "staff-cards"),
}
# These have a page of their own or a single button, and no form that anyone is shown.
FORMLESS = {"save_protocol", "enter_results", "tick", "check_deck", "freeze", "no_show", "check_in_all"}
FORMLESS |= {"announce", "publish_round", "start_clock"}
# Between them, these forms have every kind of field.
SAMPLE_FORMS = ("edit_event", "add_entrants", "save_staff", "rule", "report_result", "decide")


def forms(game, wanted):
    return [
        f"/e/{game}/do/{action}/?round=3&table=1&entrant=1&entry=2"
        for action, command in GAMES[game].events.commands.items()
        if wanted(command.who) and action not in FORMLESS and (game == "mafia" or not is_shared(action))
    ]


def is_shared(action):
    return action in GAMES["mafia"].events.commands and action != "change_settings"


def under(game, paths):
    return [f"/e/{game}/{path}" for path in paths]


TOURS = {
    "organiser": [
        *("/", "/new/mafia/", "/new/swiss/", "/upload/", "/clubs/new/", "/deleted/"),
        *(f"/c/club/{path}" for path in ("", *MANAGING)),
        *under("prizes", ("", "desk/", "desk/ceremony/")),
        *under("top-cut", ("", "desk/", "rounds/", "projector/")),
        *under("evening", ("desk/", "rounds/", "projector/")),
        *under("mafia", ("report/", "desk/delete/", "console/overlay/", "console/6/2/log/")),
        *under("mafia", (*BACKSTAGE, "players/3/", "rounds/6/1/", "protocol/6/2/", "protocol/1/1/")),
        *under(
            "swiss", ("desk/", "desk/players/", "desk/history/", "desk/more/", "rounds/3/1/", "results/3/")
        ),
        *(f"/e/{game}/print/{paper}/" for game, papers in PAPER.items() for paper in papers),
        *(path for game in GAMES for path in forms(game, lambda who: "organiser" in who)),
    ],
    "anyone": ["/", "/sign-in/", "/nowhere/", "/e/mafia/desk/", "/e/mafia/fairness/"]
    + [path for game in GAMES for path in under(game, PUBLIC + SHARED)]
    + [f"/c/club/{path}" for path in CLUB],
    "head judge": ["/e/mafia/desk/", *forms("mafia", lambda who: "organiser" not in who)],
    "player": ["{link}", "{home}", "/e/swiss/rounds/3/1/", "/e/swiss/do/report_result/?round=3&table=1"],
}


class Demo:
    def __init__(self, browser, served):
        self.people = {who: Person(browser, served.url, LAPTOP) for who in TOURS}
        organiser, player, head = (self.people[who] for who in ("organiser", "player", "head judge"))
        organiser.page.goto(served.entry)
        self.data = {"demo", "Club evening", LONG_NAME}
        self.data |= {name for each in NAMES["en"] for name in ([each] if isinstance(each, str) else each)}
        self.data |= set(map(str, FACTION_NAMES.values()))
        # A club may take in an event of any language.
        self.data |= {name for each in NAMES.values() for name in (each.cup, each.gala)}
        for game in GAMES:
            organiser.page.goto(f"/e/{game}/do/edit_entrant/?entrant=3")
            organiser.send({"Nickname": LONG_NAME}, "Save")

        organiser.page.goto("/e/mafia/desk/staff/")
        self._sign_in(head, organiser.card("Heron"))
        organiser.page.goto("/e/swiss/rounds/3/1/")
        organiser.press(organiser.main.get_by_role("link").first.inner_text())
        self.own = {"link": self._sign_in(player, organiser.main), "home": player.page.url}

    @staticmethod
    def _sign_in(person, shown):
        link = shown.get_by_text("/join/").text_content()
        person.page.goto(link)
        with person.page.expect_navigation():
            person.main.get_by_role("button").click()
        return link


@pytest.fixture(scope="module")
def demo(browser, tmp_path_factory):
    with new_desk(tmp_path_factory.mktemp("demo")) as desk, desk.serving("demo") as served:
        opened = Demo(browser, served)
        yield opened
        for person in opened.people.values():
            person.context.close()


def is_sampled(path):
    return "/do/" not in path or path.split("/")[4] in SAMPLE_FORMS


def look_to_audit(at, path, lang):
    """axe-core is slow, so it sees each page once. Neighbours differ in language, size and colours."""
    return LOOKS[at % len(LOOKS)] if is_sampled(path) and LANGUAGES[at % len(LANGUAGES)] == lang else None


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("who", TOURS)
def test_every_page_fits_is_translated_and_is_accessible(demo, who, lang):
    person, faults = demo.people[who], {}
    for at, path in enumerate(TOURS[who]):
        look = look_to_audit(at, path, lang)
        if lang == "en" and not look:
            continue  # English is the shortest, and cannot be untranslated
        if lang == "es" and not look and not is_sampled(path):
            continue  # one template draws every form, and Ukrainian shows what is untranslated
        response = person.page.goto(f"{path.format(**demo.own)}{'&' if '?' in path else '?'}lang={lang}")
        assert response.ok != (who == "anyone" and path in ("/nowhere/", "/e/mafia/desk/")), path
        if found := faults_of(person.page, lang, demo.data, look):
            faults[path] = found
    assert not faults, "\n".join(f"{path} {found}" for path, found in faults.items())
    assert person.troubles == []


@pytest.mark.parametrize(("lang", "look"), list(zip(LANGUAGES, LOOKS, strict=False)))
def test_the_penalty_dialog_and_a_refused_protocol(demo, lang, look):
    page = demo.people["organiser"].page
    page.goto(f"/e/mafia/protocol/6/2/?lang={lang}")
    with page.expect_navigation():
        page.get_by_role("textbox").first.press("Enter")
    expect(page.get_by_role("alert")).to_have_count(2)  # no result, and ten citizens
    expect(page.get_by_role("alert").first).to_be_in_viewport()
    assert faults_of(page, lang, demo.data, look) == []
    page.set_viewport_size(LAPTOP)  # a phone folds each seat's fields away
    page.locator(".charges").get_by_role("textbox").first.press("+")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert faults_of(page, lang, demo.data, look) == []


def test_text_in_the_wrong_language_is_noticed():
    assert foreign(["Раунд 1", "Owl", "Cancel"], "uk", {"Owl"}) == {"Cancel"}
    assert foreign(["Ronda 1", "Round 1", "Стіл"], "es", {"Owl"}) == {"Round 1", "Стіл"}


@pytest.mark.parametrize("game", GAMES)
def test_a_public_page_is_light_even_uncompressed(demo, game):
    visitor = demo.people["anyone"]
    for path in under(game, PUBLIC):
        visitor.page.goto(f"{path}?lang=uk")
        sizes = visitor.page.evaluate("performance.getEntries().map(each => each.decodedBodySize ?? 0)")
        assert 20_000 < sum(sizes) < 150_000, path


@pytest.mark.parametrize("paper", [f"{game}/print/{each}" for game in PAPER for each in PAPER[game]])
def test_nothing_of_a_printout_is_cut_off_at_the_side(demo, paper):
    page = demo.people["organiser"].page
    page.set_viewport_size(LAPTOP)
    page.goto(f"/e/{paper}/?lang=uk")
    hidden = page.locator(".sheet, .sheet .scroll").evaluate_all(
        "all => all.map(each => each.scrollWidth - each.clientWidth)"
    )
    assert max(hidden) == 0


def test_the_desk_does_not_offer_to_mark_what_is_marked(demo):
    organiser = demo.people["organiser"]
    organiser.page.goto("/e/prizes/desk/?lang=en")
    organiser.sees("Close the event")
    expect(organiser.main).not_to_contain_text("Mark the standings as provisional")


def test_a_clubs_public_rules_spell_out_their_formulas(demo):
    visitor = demo.people["anyone"]
    visitor.page.goto("/c/club/rules/?lang=en")
    changes = visitor.main.locator(".changes")
    expect(changes).to_contain_text("[Games: sheriff] ≥ 2")
    expect(changes).not_to_contain_text("sheriff_games")


@pytest.mark.parametrize(
    ("paper", "pages"),
    [
        ("mafia/print/protocols/?round=7", 3),
        ("mafia/print/player-cards/?", 4),
        ("prizes/print/seating/?", 1),
        ("mafia/print/seating/?", 4),  # ten rounds, three to a sheet because of the long name
        ("swiss/print/diplomas/?", 3),
        ("swiss/print/slips/?", 2),
        ("swiss/print/pairings/?", 1),
    ],
)
def test_a_printout_takes_no_more_a4_pages_than_it_should(demo, paper, pages):
    page = demo.people["organiser"].page
    page.goto(f"/e/{paper}&lang=uk")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == pages
