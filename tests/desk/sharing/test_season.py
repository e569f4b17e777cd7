"""A season's table, passed on."""

from judgedesk._events.running import EditEvent, Freeze
from tests.support.sharing.pages import Page, duel, image


def test_a_season_is_shared_without_its_hidden_and_private_events(desk):
    from judgedesk._desk.clubs import club_events
    from judgedesk._desk.seasons.models import Season

    club, public = club_events.create_club("<i>Owls", "swiss", desk.organiser()[0]), desk.client()
    Season.objects.create(club=club, number=1, name="=Winter\u202e", cut=1)

    def add(*commands):
        running = duel()
        for each in commands:
            running.do(each)
        club_events.create_event(club, running.event, running.log)
        page = Page(public.get(f"{club.url}seasons/1/"))
        assert "i" not in dict(page.tags)
        assert image(public.get(page.meta["og:image"])).size == (1200, 630)
        return page.boxes["chat-text"].splitlines(), public.get(f"{club.url}seasons/1/picture.png").content

    text, picture = add()
    assert text[:2] == ["🏆 =Winter", "📌 <i>Owls · All time"]
    assert text[3:6] == ["🥇 Ana — 3", "── Cut line ──", "🥈 Bea — 0"]
    assert add(EditEvent("Secret", public=False)) == (text, picture)
    assert add(Freeze(True))[0][2:] == text[2:]
    later_text, later_picture = add()
    assert "🥇 Ana — 6" in later_text
    assert later_picture != picture
