"""The bodies and answers of the calls on a club, and of creating an event, with their descriptions."""

import datetime
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from judgedesk._core import limits
from judgedesk._desk.api.answers import Fault, Points
from judgedesk._desk.api.operations import Json, Operation, parameter
from judgedesk._events.facts import Id, Line, Name
from judgedesk._events.pasted import MOST_ENTRANTS
from judgedesk._games.registry import GAMES


class NewClub(Struct, forbid_unknown_fields=True):
    """`organiser` is a nickname. It becomes a co-organiser among the hosts, and you get their token."""

    name: Name
    game: Name
    venue: Line = ""
    about: Annotated[str, Meta(max_length=5000, pattern=r"^[^\x00]*$")] = ""
    public: bool = True
    organiser: Name | None = None


class AddPlayers(Struct, forbid_unknown_fields=True):
    """Those whom the club has already, under any of their names, are not added again."""

    names: Annotated[list[Name], Meta(max_length=MOST_ENTRANTS)]


class RenamePlayer(Struct, forbid_unknown_fields=True):
    """The old name becomes an alias."""

    player: Id
    name: Name


class NewSeason(Struct, forbid_unknown_fields=True):
    """`rules` is a rulebook in TOML, which the season keeps. With `rescores`, it scores each game too."""

    name: Name
    first_day: datetime.date | None = None
    last_day: datetime.date | None = None
    only: Literal["", "evenings", "tournaments"] = ""
    average: bool = False
    best: Annotated[int, Meta(ge=1, le=limits.FIGURE)] | None = None
    min_games: Annotated[int, Meta(ge=0, le=limits.FIGURE)] = 0
    cut: Annotated[int, Meta(ge=1, le=MOST_ENTRANTS)] | None = None
    rules: Annotated[str, Meta(max_length=limits.RULEBOOK_BYTES)] = ""
    rescores: bool = True


class Created(Struct):
    """`token` is an organiser's, for what was created. A club's event has none: the club's token runs it."""

    slug: str
    token: str | None = None


class ClubEvent(Struct):
    slug: str
    name: str
    date: datetime.date | None
    public: bool
    kind: str


class Club(Struct):
    slug: str
    name: str
    game: str
    venue: str
    about: str
    public: bool
    events: list[ClubEvent]


class ClubPlayer(Struct):
    id: int
    name: str
    aliases: tuple[str, ...]
    events: int


class ClubPlayers(Struct):
    players: list[ClubPlayer]


class CareerEvent(Struct):
    slug: str
    rank: int | None
    total: Points
    games: int
    wins: int


class Career(Struct):
    """After a merge, `id` is that of the player whom they were merged into."""

    id: int
    name: str
    total: Points
    games: int
    wins: int
    events: list[CareerEvent]


class Season(Struct):
    """`rules` are given only to the club's hosts, since they may name a private event."""

    id: int
    name: str
    is_series: bool
    first_day: datetime.date | None
    last_day: datetime.date | None
    rules: str | None
    rescores: bool


class Seasons(Struct):
    seasons: list[Season]


class SeasonRow(Struct):
    """With a minimum, it has `games_left`. Under formulas, it has `rating`, the figures and their sums."""

    rank: int | None
    player: str
    total: Points
    events: int
    games: int
    wins: int


class SeasonTable(Struct):
    """The JSON that the season's page offers. An event whose standings are hidden does not count yet."""

    game: str
    events: list[str]
    standings: list[SeasonRow]
    champions: list[str]
    """Empty until the season is decided."""
    warnings: list[Fault]


_CLUB = "clubs/{slug}"
_KEY = [parameter("Idempotency-Key", "header", "string", "The same key and body again make no second event.")]
_BY_PASSWORD: Json = {"security": [{"account": []}]}
_BY_TOKEN = {"security": [{"token": []}], "description": "For a co-organiser of the club."}
_OF_AN_ACCOUNT, _OF_A_CLUB = (400, 401, 403, 413, 422, 429), (400, 401, 403, 404, 413, 422)


def operations() -> Iterator[Operation]:
    yield Operation("club", _CLUB, "A club and its events", Club)
    yield Operation("club_players", f"{_CLUB}/players", "A club's players", ClubPlayers)
    yield Operation("club_player", f"{_CLUB}/players/{{id}}", "A player's results in a club", Career)
    yield Operation("seasons", f"{_CLUB}/seasons", "A club's seasons and series", Seasons)
    yield Operation("season", f"{_CLUB}/seasons/{{id}}", "A season's table", SeasonTable)
    yield Operation("new_club", "new_club", "New club", Created, NewClub, (), _OF_AN_ACCOUNT, _BY_PASSWORD)
    for action, title, answer, body in (
        ("add_players", "Add players to a club", ClubPlayers, AddPlayers),
        ("rename_player", "Rename a club's player", ClubPlayers, RenamePlayer),
        ("new_season", "New season", Season, NewSeason),
    ):
        yield Operation(action, f"{_CLUB}/{action}", title, answer, body, (), _OF_A_CLUB, _BY_TOKEN)
    for game in GAMES.values():
        for new in game.events.kinds.values():
            yield Operation(
                new.action, new.action, str(new.title), Created, new, _KEY, _OF_AN_ACCOUNT, _BY_PASSWORD
            )
        new = game.events.new
        title = f"{new.title} of a club. Unless given, `venue` and `public` are the club's"
        yield Operation(
            f"club_{new.action}", f"{_CLUB}/{new.action}", title, Created, new, _KEY, _OF_A_CLUB, _BY_TOKEN
        )
