"""The rules' settings are chosen in the organiser's language."""

import re

from judgedesk._events.running import ChangeSettings


def shown(page):
    """What a browser would send back."""
    boxes = re.findall(r'<input type="text" name="(\w+)" value="([^"]*)"', page)
    lists = re.findall(r'(?s)<select name="(\w+)"(?:(?!</select>).)*?value="(\w*)" selected', page)
    return dict(boxes + lists)


def test_tie_breaks_and_the_distance_are_chosen_and_not_typed(desk):
    venue = desk.Venue("mafia", prepare=lambda running: running.do(ChangeSettings({"distance": "99"})))

    def save(**changes):
        fields = shown(venue.get("organiser", "do/change_settings/").text) | changes
        assert venue.post("organiser", "change_settings", agreed=1, **fields).status_code == 302
        return venue.event.settings

    assert save() == {"distance": "99"}
    reordered = {"tie_breaks_0": "wins", "tie_breaks_2": "", "tie_breaks_6": "extra"}
    assert save(distance="auto", **reordered) == {"tie_breaks": "wins, killed_first, extra"}
    assert "Victorias → " in venue.get("public", "?lang=es").text
    assert save(**{f"tie_breaks_{at}": "" for at in range(3)}) == {"tie_breaks": ""}


def test_a_setting_that_a_form_does_not_send_stays_as_it_is(desk):
    venue = desk.Venue("mafia", prepare=lambda running: running.do(ChangeSettings({"distance": "99"})))
    assert venue.post("organiser", "change_settings", agreed=1, win="3").status_code == 302
    assert venue.event.settings.keys() == {"distance", "win"}
