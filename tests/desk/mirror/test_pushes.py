"""Pushes that are late, doubled, wrong or unwelcome, and the pages of both ends."""

import zlib

import msgspec
import pytest
from django.conf import settings

from judgedesk._events.running import EditEvent
from tests.support.desk.laptops import BOSS
from tests.support.events.table import Swiss


def rename(both, name):
    from judgedesk._desk.service.writing import submit

    submit(both.stored, BOSS, EditEvent(name))
    return both


def state(both):
    from judgedesk._desk.storage import checkpoints

    row = both.row
    return row.revision, row.event.revision, checkpoints.document_of(row.event.pk)


def test_a_late_or_doubled_push_changes_nothing(mirrored):
    both = mirrored(Swiss(4)).renew()
    for name in ("Second", "Third"):
        rename(both, name).renew()
    before = state(both)
    assert [both.deliver(*each).outcome for each in both.sent[::-1] * 2] == ["behind"] * 6
    assert (state(both), both.row.event.name) == (before, "Third")


def test_a_push_whose_answer_was_lost_is_set_right_even_if_the_event_went_back(mirrored, monkeypatch):
    from judgedesk._desk.mirror.links import NotSentError

    def lost(*push):
        deliver(*push)
        raise NotSentError("offline")

    both = mirrored(Swiss(4)).renew()
    deliver = both.deliver
    monkeypatch.setattr(both, "deliver", lost)
    rename(both, "A slip")
    pauses = [both.sender.turn() for _ in range(4)]
    assert (both.row.event.name, pauses[1:]) == ("A slip", [4, 5, 5])
    assert "There is no internet" in both.owner.get(both.page + "desk/").text
    monkeypatch.setattr(both, "deliver", deliver)
    assert rename(both, "Open").renew().row.event.name == "Open"
    assert "There is no internet" not in both.owner.get(both.page + "desk/").text


def _with_event(change):
    def body(sound):
        from judgedesk._desk.mirror import pushes

        part = msgspec.json.encode(change(msgspec.json.decode(zlib.decompress(sound))["parts"][0]))
        return pushes.packed(pushes.Push(pushes.digest(part), [], [msgspec.Raw(part)]))

    return body


def _packed(text):
    return lambda _sound: zlib.compress(text)


BAD_BODIES = {
    "empty": (lambda _sound: b"", "unreadable"),
    "cut short": (lambda sound: sound[:-9], "unreadable"),
    "a page": (_packed(b"<script>alert(1)</script>"), "unreadable"),
    "nested": (_packed(b'{"event":"a","parts":[' + b"[" * 100_000), "unreadable"),
    "not UTF-8": (_packed(b'{"event":"\xff"}'), "unreadable"),
    "a part that it lacks": (_packed(b'{"event":"abc"}'), "incomplete"),
    "large": (lambda _sound: bytes(5 * 2**20), "too_large"),
    "large once unpacked": (lambda _sound: zlib.compress(bytes(33 * 2**20), 1), "too_large"),
    "an unknown field": (_with_event(lambda event: event | {"html": "<b>"}), "unreadable"),
    "seats without players": (_with_event(lambda event: event | {"entrants": {}}), "unreadable"),
    "no rulebook": (_with_event(lambda e: e | {"rulebook": [{"name": "a", "toml": "["}]}), "unreadable"),
    "a result with no table": (_with_event(lambda event: event | {"results": {"x": {}}}), "unreadable"),
    "too many players": (
        _with_event(lambda event: event | {"entrants": {at: {"name": f"P{at}"} for at in range(1, 2002)}}),
        "too_large",
    ),
}


def test_a_bad_push_is_refused_whole(mirrored):
    running = Swiss(4)
    running.play(1)
    both = mirrored(running).renew()
    before, (envelope, sound) = state(both), both.sent[-1]
    envelope = envelope._replace(follows=both.row.revision, takes_over="")
    outcomes = {name: both.deliver(envelope, body(sound)).outcome for name, (body, _) in BAD_BODIES.items()}
    assert outcomes == {name: outcome for name, (_, outcome) in BAD_BODIES.items()}
    renamed = msgspec.json.decode(zlib.decompress(_with_event(lambda e: e | {"info": {"name": "X"}})(sound)))
    without_its_log = zlib.compress(msgspec.json.encode(renamed | {"logs": ["abc"]}))
    assert both.deliver(envelope, without_its_log).outcome == "incomplete"
    assert both.deliver(envelope._replace(version="9.0"), b"a new format").outcome == "version"
    assert both.deliver(envelope._replace(sender=""), sound).outcome == "unreadable"
    assert {both.deliver(envelope, sound, token).outcome for token in ("", "a" * 26)} == {"revoked"}
    assert state(both) == before
    assert both.deliver(envelope, sound).outcome == "renewed"


def test_a_link_is_good_for_one_event_and_signs_nobody_in(desk, mirrored):
    both, other = mirrored(Swiss(4)).renew(), mirrored(Swiss(6))
    before, token = state(both), both.link.partition("#")[2]
    both.paste(other.stored).turn()
    assert state(both) == before
    assert "belongs to another event" in other.owner.get(other.page + "desk/mirror/").text
    assert desk.client().get(f"/join/{token}/").status_code == 404
    bearer = {"Authorization": f"Bearer {token}"}
    assert desk.client().get(f"/api/v1/events/{both.stored.slug}", headers=bearer).status_code == 401


def test_a_link_is_replaced_revoked_and_its_mirror_deleted_only_by_its_maker(desk, mirrored):
    both = mirrored(Swiss(4)).renew()
    address, stranger = both.url, desk.organiser()[1]
    for change in ("replace", "revoke", "remove"):
        path = f"/mirrors/{both.row.uid}/{change}/"
        assert [each.post(path).status_code for each in (stranger, desk.client())] == [404, 403]
        assert [each.get(path).status_code for each in (both.host, both.owner)] == [200, 200]
    assert both.row.uid not in stranger.get("/mirrors/").text
    both.link = both.link_in(both.change("replace"))
    rename(both, "Second").sender.turn()
    assert "revoked or replaced" in both.owner.get(both.page + "desk/mirror/").text
    assert both.row.event.name == "Open"
    both.sender = both.paste()
    assert (both.renew().url, both.row.event.name) == (address, "Second")
    assert "last renewed" in desk.client().get(address).text
    both.change("remove")
    assert desk.client().get(address).status_code == 404
    assert both.deliver(*both.sent[-1]).outcome == "revoked"


def test_the_laptop_that_pasted_last_has_the_mirror_and_a_copied_folder_does_not(
    mirrored, monkeypatch, tmp_path
):
    both = mirrored(Swiss(4)).renew()
    first, both.sender = both.sender, both.paste()
    rename(both.renew(), "Second")
    first.turn()
    assert (first.status.trouble, both.row.event.name) == ("taken", "Open")
    both.sender = both.started()
    assert both.renew().row.event.name == "Second"
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "mirrors").rename(tmp_path / "elsewhere" / "mirrors")
    monkeypatch.setattr(settings, "DATA", tmp_path / "elsewhere")
    copied = both.started()
    copied.turn()
    assert copied.status.trouble == "taken"


def test_a_quiet_event_is_still_renewed_and_another_version_is_named(mirrored, monkeypatch):
    from judgedesk._desk.mirror import hosting, sending

    both = mirrored(Swiss(4)).renew().renew()
    before = state(both)
    assert len(both.sent) == 1
    monkeypatch.setattr(sending, "_HEARTBEAT", 0)
    assert len(both.renew().sent[-1][1]) < 100
    assert [old == new for old, new in zip(before, state(both), strict=True)] == [False, False, True]
    assert both.url in both.owner.get(both.page + "projector/").text.partition("<main")[2]
    monkeypatch.setattr(hosting, "__version__", "9.0.0")
    both.sender.turn()
    assert both.url not in both.owner.get(both.page + "projector/").text.partition("<main")[2]
    assert "The hosted desk has judgedesk 9.0.0" in both.owner.get(both.page + "desk/mirror/").text


@pytest.mark.parametrize(
    ("start", "said"),
    [
        (" HTTPS://Desk.example.org", ""),
        ("http://192.168.1.5:8000", ""),
        ("http://[::1]:8000", ""),
        ("http://desk.example.org", "begins with http"),
        ("http://203.0.113.9", "begins with http"),
        ("http://169.254.0.9", "begins with http"),
        ("https://user@desk.example.org", "This is not"),
        ("https://desk.example.org:99999", "This is not"),
        ("https://desk.example.org/other", "This is not"),
        ("http://[:]", "This is not"),
        ("file://desk", "This is not"),
    ],
)
def test_what_may_be_pasted(desk, start, said):
    """Only the text is read here: nothing is sent."""
    from judgedesk._core.problems import RefusedError
    from judgedesk._desk.mirror import links

    text = f"{start}/mirrors/#{'a' * 26}\n"
    if said:
        with pytest.raises(RefusedError) as error:
            links.read(text)
        assert said in error.value.faults[0].message()
    else:
        assert links.read(text) == (start.strip().lower(), "a" * 26)


def test_only_the_desks_owner_pastes_and_stops(desk, mirrored):
    from judgedesk._desk.service.writing import submit
    from judgedesk._desk.storage import mirror_files

    both, venue = mirrored(Swiss(4)), desk.Venue("swiss")
    page, uid = both.page + "desk/mirror/", both.stored.uid
    assert venue.client("organiser").post(venue.url + "desk/mirror/", {"link": both.link}).status_code == 403
    assert (both.owner.post(page, {"stop": "yes"}).status_code, mirror_files.pasted(uid)) == (302, None)
    for wrong in ("", both.link[:-1]):
        refused = both.owner.post(page, {"link": wrong})
        assert (refused.status_code, "Copy all of it" in refused.text) == (422, True)
    assert both.owner.post(page, {"link": both.link}).status_code == 302
    assert "Connecting" in both.owner.get(page).text
    both.started().turn()
    assert "Up to date" in both.owner.get(page).text
    submit(both.stored, BOSS, EditEvent("Open", public=False))
    assert "A private event has no mirror" in both.owner.post(page, {"link": both.link}).text
