"""An organiser's way in."""

import html
import re

import pytest

from judgedesk._events.running import EditEvent

PASSWORD = "three blind owls"


def join(desk, name):
    from judgedesk._desk.storage import access

    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return desk.client().post(access.account_link("organiser"), fields)


def test_a_name_may_have_a_space_and_is_still_taken_only_once(desk):
    assert [
        join(desk, name).status_code for name in ("Мар’яна Коваль", "Ana Ruiz", "ana ruiz", "A\u202eB")
    ] == [302, 302, 422, 422]
    signed_in = desk.client().post("/sign-in/", {"username": "Мар’яна Коваль", "password": PASSWORD})
    assert signed_in.status_code == 302


@pytest.mark.parametrize("public", [True, False])
def test_a_signed_out_organiser_is_offered_the_way_back_to_their_page(desk, public):
    venue = desk.Venue(
        "swiss", players=4, prepare=lambda running: running.do(EditEvent("Cup", public=public))
    )
    owner, browser = venue.stored.owner, desk.client()
    owner.set_password(PASSWORD)
    owner.save()
    button = re.search(r'href="(/sign-in/[^"]*)"', browser.get(venue.url + "desk/").text)[1]
    answer = browser.post(html.unescape(button), {"username": owner.username, "password": PASSWORD})
    assert answer["Location"] == venue.url + "desk/"


def test_signing_in_never_leads_off_the_desk(desk):
    join(desk, "Heron Grey")
    answer = desk.client().post(
        "/sign-in/?next=//elsewhere.invalid/", {"username": "Heron Grey", "password": PASSWORD}
    )
    assert answer["Location"] == "/"


def test_a_weak_password_is_refused_at_its_own_field(desk):
    from judgedesk._desk.storage import access

    def wrong(first, second):
        fields = {"username": "Ibis", "password1": first, "password2": second}
        page = desk.client().post(access.account_link("organiser"), fields).text
        assert "<li>" not in page
        return re.findall(r'id="id_(\w+)_error"', page)

    assert wrong("123", "123") == ["password1"]
    assert wrong(PASSWORD, "123") == ["password2"]
