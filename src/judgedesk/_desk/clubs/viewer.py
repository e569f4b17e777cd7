"""What one person may see of a club. Its pages and the API both read through this."""

from collections import Counter

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Count, Q
from django.http import Http404

from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.models import Appearance, Club, Host, Player
from judgedesk._desk.clubs.reading import Held, Member


class Viewer:
    def __init__(
        self, club: Club, user: User | AnonymousUser | None = None, host: Host | None = None
    ) -> None:
        self.club, self.host = club, host if host and host.club_id == club.pk else None
        self.is_owner = isinstance(user, User) and (
            club.owner_id == user.pk or (club.owner_id is None and user.is_superuser)
        )
        self.is_organiser = self.is_owner or bool(self.host and self.host.is_organiser)
        self.is_host = self.is_organiser or self.host is not None
        """Hosts and organisers see the club's private events."""
        self.name = self.host.name if self.host else user.get_username() if user else ""
        if not club.public and not self.is_host:
            raise Http404  # a private club does not even admit that it exists

    def sees(self, event: Held) -> bool:
        return event.public or self.is_host

    def events(self) -> list[Held]:
        """Oldest first."""
        return list(filter(self.sees, reading.events(self.club)))

    def players(self) -> list[tuple[Member, int]]:
        """Those whom this viewer `knows_of`, by name, each with their number of events."""
        seen = Appearance.objects.filter(player__club=self.club, event__deleted=None)
        seen = seen if self.is_host else seen.filter(event__public=True)
        roll, events = reading.roll(self.club), Counter[int | None]()
        for number, count in seen.values_list("player__number").annotate(Count("event", distinct=True)):
            events[roll.now.get(number)] += count
        typed_in = self.club.players.filter(listed=True).values_list("number", flat=True)
        listed = set(map(roll.now.get, typed_in))
        members = sorted(roll.players.values(), key=lambda each: alphabetical(each.name))
        return [
            (each, events[each.number]) for each in members if events[each.number] or each.number in listed
        ]

    def knows_of(self, player: Player) -> bool:
        """The public does not know of one who came only to private events."""
        if self.is_host:
            return True
        same = [number for number, now in reading.roll(self.club).now.items() if now == player.number]
        parts = self.club.players.filter(number__in=same)
        return parts.filter(Q(listed=True) | Q(appearances__event__public=True)).exists()
