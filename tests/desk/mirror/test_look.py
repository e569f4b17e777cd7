from django.core.files.uploadedfile import SimpleUploadedFile

from judgedesk._events.running import EditEvent
from tests.support.events.table import Mafia
from tests.support.images import colour_of, plain


def test_the_look_reaches_the_copy_in_parts_and_leaves_with_it(desk, mirrored):
    from judgedesk._desk.clubs import looks
    from judgedesk._desk.mirror import pushes
    from judgedesk._desk.service import writing
    from judgedesk._desk.web import images
    from judgedesk._desk.web.looks import of_event
    from judgedesk._events.commands import ORGANISER, Actor

    both, face = mirrored(Mafia(30)), images.photo(plain("blue"), "")
    for entrant in range(1, 26):
        looks.set_event_image(both.stored, entrant, face)
    both.owner.post(
        both.page + "desk/look/", {"image": SimpleUploadedFile("a", plain("red")), "accent": "#aa0000"}
    )
    assert both.renew().row.event.images.count() == pushes.IMAGES_A_PUSH
    look = of_event(both.renew().row.event)
    assert (look.accent, len(look.photos)) == ("aa0000", 25)
    assert look.logo.at("small") in desk.client().get(both.url).text
    shown = [desk.client().get(each.at("small")).content for each in (look.logo, look.photo(25))]
    assert list(map(colour_of, shown)) == [(1, 0, 0), (0, 0, 1)]

    both.owner.post(both.page + "players/25/photo/", {"do": "remove"})
    assert of_event(both.renew().row.event).photo(25) is None
    assert pushes.unpacked(both.sent[-1][1]).new_images == []

    envelope, mark = both.sent[-1][0]._replace(follows=both.row.revision), "0" * 32
    forged = pushes.Push(None, images=[mark], new_images=[pushes.SentImage(0, mark, b"<svg/>")])
    assert both.deliver(envelope, pushes.packed(forged)).outcome == "unreadable"

    writing.submit(both.stored, Actor("Olena", ORGANISER), EditEvent("Cup", public=False))
    assert both.renew().row.event.images.count() == 0
