"""The list of the club's players, and changing one."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from django import forms
from django.http import Http404, HttpResponse

from judgedesk._clubs import nicknames
from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import players, reading
from judgedesk._desk.clubs.forms import Form
from judgedesk._desk.clubs.models import Appearance
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.web.forms import upload_bytes
from judgedesk._events.pasted import MOST_ENTRANTS, too_many_players
from judgedesk._sheets.listing import read_file, read_pasted
from judgedesk._sheets.names import clean
from judgedesk._sheets.people import told_apart

_ALIKE_SHOWN = 30
_LONGEST_QUERY = 100


class _Row(NamedTuple):
    member: reading.Member
    events: int
    words: str
    """What a search looks in."""
    is_found: bool


@club_page(live=True)
def roll(visit: ClubVisit) -> HttpResponse:
    query, members = visit.request.GET.get("q", "")[:_LONGEST_QUERY], visit.players()
    rows = []
    for each, count in members:
        words = " ".join((each.name, *each.aliases))
        rows.append(_Row(each, count, words, not query or nicknames.matches(words, query)))
    events = Counter({each.number: count for each, count in members})
    pairs = players.alike(visit.club, _ALIKE_SHOWN) if visit.is_organiser else []
    # Of two who may be one person, the one with more events is offered as the one to keep.
    alike = [sorted(pair, key=lambda each: -events[each.number]) for pair in pairs]
    return visit.render("clubs/players.html", Msg("Players"), rows=rows, query=query, alike=alike)


def _adding(sent: Any, files: Any = None, initial: dict[str, str] | None = None) -> Form:
    form = Form(sent, files=files, initial=initial)
    form.add_lines("names", Msg("Nicknames"), Msg("One on each line."), rows=10, most=100_000)
    form.add("file", forms.FileField, Msg("Or upload a file"))
    form.add("shown", forms.CharField, "", widget=forms.HiddenInput)
    return form


def _read(sent: dict[str, Any]) -> tuple[list[str], list[Text]]:
    """The names, and what was guessed. Judges and reserves are members of the club too."""
    listings = []
    with limits.within(limits.LISTS):
        listings.append(read_pasted(sent["names"]))
        if file := sent["file"]:
            listings.append(read_file(upload_bytes(file), file.name, None))
    people = told_apart([person for each in listings for person in each.people])
    return [clean(each.cell) for each in people], [
        doubt.message() for each in listings for doubt in each.warnings
    ]


@club_page("organiser", posts=True)
def add(visit: ClubVisit) -> HttpResponse:
    """A list that is not simply a name on each line comes back as it was read, to be checked."""
    form, title = _adding(visit.sent(), visit.request.FILES or None), Msg("Add players")
    if form.is_valid():
        with form.catching():
            sent = form.cleaned_data
            typed = list(filter(None, map(clean, sent["names"].splitlines())))
            read, doubts = (typed, []) if sent["shown"] and not sent["file"] else _read(sent)
            if len(read) > MOST_ENTRANTS:
                raise too_many_players()
            if read == typed and not doubts:
                players.add(visit.club, read)
                return visit.saved("club_players")
            shown = _adding(None, initial={"names": "\n".join(read), "shown": "yes"})
            notes = [Msg("This is the list as it was read. Nothing is saved yet."), *doubts]
            return visit.ask(title, shown, title, visit.url("club_players"), notes)
    return visit.ask(title, form, title, visit.url("club_players"))


@club_page("organiser", posts=True)
def edit(visit: ClubVisit, number: int) -> HttpResponse:
    club = visit.club
    member = reading.roll(club).players.get(number)
    if member is None:
        raise Http404
    parts = players.parts_of(club, number)
    theirs = set(Appearance.objects.filter(player__in=parts).values_list("event", flat=True))
    others = [each for each in reading.roll(club).players.values() if each != member]
    others.sort(key=lambda each: alphabetical(each.name))

    def form(name: str, /, **initial: object) -> Form:
        return Form(visit.sent(name), initial=initial, auto_id=f"{name}_%s")

    naming = form("rename", name=member.name, aliases="\n".join(member.aliases))
    naming.add_name(
        Msg("Nickname"), Msg("The old one becomes an alias. Past events keep their own spelling.")
    )
    hint = Msg("One on each line. A sheet or a list with any of them means this player.")
    naming.add_lines("aliases", Msg("Aliases"), hint)
    asked = visit.request.GET.get("other", "")
    merging = form("merge", other=asked)
    choices = [(each.number, ", ".join((each.name, *each.aliases))) for each in others]
    label = Msg("The same person as")
    merging.add("other", forms.TypedChoiceField, label, choices=choices, coerce=int, required=True)
    undoing = form("unmerge")
    merged = [(each.number, each.name) for each in parts if each.merged_into == number]
    undoing.add("part", forms.TypedChoiceField, "", choices=merged, coerce=int, required=True)
    splitting = form("split")
    splitting.add_name(Msg("The other player's nickname"))
    own = [each for each in reversed(reading.events(club)) if each.pk in theirs]
    splitting.add_events(Msg("The other player's events"), own)
    removing = form("remove")
    changes: dict[Form, Callable[[dict[str, Any]], object]] = {
        naming: lambda given: players.rename(club, number, given["name"], given["aliases"].splitlines()),
        merging: lambda given: players.merge(club, given["other"], number),
        undoing: lambda given: players.unmerge(club, given["part"]),
        splitting: lambda given: players.split(club, number, given["name"], given["events"]),
        removing: lambda _: players.remove(club, number),
    }
    for each, change in changes.items():
        if each.is_valid():
            with each.catching():
                change(each.cleaned_data)
                return (
                    visit.saved("club_players")
                    if each is removing
                    else visit.saved("club_edit_player", number)
                )
    return visit.render(
        "clubs/player.html",
        member.name,
        422 if any(each.errors for each in changes) else 200,
        number=number,
        naming=naming,
        merging=merging,
        suggested=[] if merging.is_bound else [each for each in choices if str(each[0]) == asked],
        merged=merged,
        is_splittable=len(own) > 1,
        splitting=splitting,
        removing=removing,
        is_removable=not theirs and not merged,
    )
