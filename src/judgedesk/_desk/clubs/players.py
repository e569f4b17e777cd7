"""Changing a club's players. Events keep the nicknames that they were played under."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from judgedesk._clubs import nicknames
from judgedesk._core.i18n import Msg
from judgedesk._desk.backup import backups
from judgedesk._desk.clubs import linking, reading
from judgedesk._desk.clubs.models import Appearance, Club, Player
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import store
from judgedesk._events.commands import no
from judgedesk._sheets import names

MOST_ALIASES = 50


def _player(club: Club, number: int, field: str = "") -> Player:
    player = club.players.filter(number=number, merged_into=None).first()
    if player is None:
        cause = Msg("There is no such player in this club.")
        raise no("unknown_player", cause, Msg("Reload the page."), field=field)
    return player


def parts_of(club: Club, number: int) -> list[Player]:
    """A player, and all who were merged into them."""
    merges = reading.followed(
        dict(club.players.exclude(merged_into=None).values_list("number", "merged_into"))
    )
    numbers = [number, *(each for each, now in merges.items() if now == number)]
    return list(club.players.filter(number__in=numbers).order_by("number"))


def _free_name(club: Club, typed: str, field: str, *, own: Collection[Player] = ()) -> str:
    name = names.clean(typed)
    if fault := names.name_fault(name):
        raise no(fault.code, fault.cause, fault.fix, field=field)
    if (taken := linking.spelled(club, [name]).get(name)) and taken.player not in own:
        cause = Msg("“{name}” is a name of {player}.", name=name, player=linking.current(taken.player).name)
        fix = Msg("If they are one person, merge them. If not, add a word to tell them apart.")
        raise no("name_taken", cause, fix, field=field)
    return name


def add(club: Club, typed: Iterable[str]) -> None:
    """Those whom the club has already are not added again."""
    with linking.changing(club):
        for name in filter(None, map(names.clean, typed)):
            if known := linking.spelled(club, [name]).get(name):
                Player.objects.filter(pk=known.player_id).update(listed=True)
            else:
                linking.new_player(club, _free_name(club, name, "names"), listed=True)


def rename(club: Club, number: int, typed: str, aliases: Sequence[str]) -> None:
    """The old name becomes an alias, so that old sheets still find the player."""
    with linking.changing(club):
        player, parts = _player(club, number), parts_of(club, number)
        name = _free_name(club, typed, "name", own=parts)
        others = [_free_name(club, each, "aliases", own=parts) for each in aliases if names.clean(each)]
        if len(others) > MOST_ALIASES:
            cause = Msg(
                "A player can have {count} alias.", "A player can have {count} aliases.", count=MOST_ALIASES
            )
            raise no("too_many", cause, field="aliases")
        wanted = dict.fromkeys([name, *others, *(each.name for each in parts)])
        spellings = club.spellings.filter(player__in=parts)
        spellings.exclude(name__in=list(wanted)).delete()
        # The new name is theirs even after a split, unless it is the name of one who was merged.
        if name not in (each.name for each in parts):
            spellings.filter(name=name).update(player=player)
        for each in wanted.keys() - set(spellings.values_list("name", flat=True)):
            linking.add_spelling(club, player, each)
        Player.objects.filter(pk=player.pk).update(name=name, listed=True)


def _entrants(club: Club, number: int) -> dict[int, list[int]]:
    entrants = defaultdict(list)
    theirs = Appearance.objects.filter(player__in=parts_of(club, number), event__deleted=None)
    for event, entrant in theirs.values_list("event", "entrant"):
        entrants[event].append(entrant)
    return entrants


def met_in(club: Club, first: int, second: int) -> StoredEvent | None:
    """An event in which both play in one round."""
    ours, theirs = _entrants(club, first), _entrants(club, second)
    for number in sorted(ours.keys() & theirs.keys()):
        stored = StoredEvent.objects.get(pk=number)
        event = store.view_of(stored).event
        if any(linking.share_a_round(event, one, other) for one in ours[number] for other in theirs[number]):
            return stored
    return None


def merge(club: Club, number: int, into: int) -> None:
    with linking.changing(club):
        gone, kept = _player(club, number), _player(club, into, "other")
        if gone == kept:
            raise no(
                "not_one_person", Msg("Choose two players who never play in the same round."), field="other"
            )
        if stored := met_in(club, number, into):
            cause = Msg(
                "{first} and {second} play in the same round of “{event}”.",
                first=gone.name,
                second=kept.name,
                event=stored.name,
            )
            raise no(
                "not_one_person", cause, Msg("If that is a mistake, correct it there first."), field="other"
            )
        Player.objects.filter(pk=gone.pk).update(merged_into=into)
        linking.renew_identities(club)


def unmerge(club: Club, number: int) -> None:
    """Each gets back their own events and aliases. An event since the merge goes by its nickname."""
    with linking.changing(club):
        part = club.players.filter(number=number).exclude(merged_into=None).first()
        if part is None:
            return  # the form was sent twice
        whole = linking.current(part)
        if whole.name == part.name:  # they took this name after the merge
            theirs = whole.spellings.order_by("pk").values_list("name", flat=True).first()
            Player.objects.filter(pk=whole.pk).update(name=theirs or whole.name)
        Player.objects.filter(pk=part.pk).update(merged_into=None)
        linking.renew_identities(club)


def split(club: Club, number: int, typed: str, events: Collection[int]) -> Player:
    """For two people who were taken for one. An alias can become the second one's name."""
    with linking.changing(club):
        _player(club, number)
        parts = parts_of(club, number)
        alias = club.spellings.filter(player__in=parts, key=names.key(names.clean(typed)))
        alias.exclude(name__in=[each.name for each in parts]).delete()
        other = linking.new_player(club, _free_name(club, typed, "name"))
        if not Appearance.objects.filter(player__in=parts, event__in=list(events)).update(player=other):
            raise no("no_events", Msg("Tick the other player's events."), field="events")
        linking.renew_identities(club)
    with backups.at_no_risk():  # which player an entrant is travels with the event
        backups.of_an_archive(list(other.appearances.values_list("event__slug", flat=True)))
    return other


def remove(club: Club, number: int) -> None:
    with linking.changing(club):
        player = _player(club, number)
        player.listed = False
        linking.forget(club, [player])
        if club.players.filter(number=number).exists():
            raise no("has_games", Msg("Only a player with no events can be removed."))


def alike(club: Club, most: int) -> list[tuple[reading.Member, reading.Member]]:
    """Players with similar names who never met in a round."""
    members = {each.name: each for each in reading.roll(club).players.values()}
    pairs = [(members[first], members[second]) for first, second in nicknames.alike(members)[: 10 * most]]
    return list(islice((pair for pair in pairs if not met_in(club, pair[0].number, pair[1].number)), most))
