"""A made-up desk with a row in every table, and most kinds of fact. Import it once a desk is open."""

import datetime
import random
from decimal import Decimal
from typing import NamedTuple

import msgspec
from django.contrib.auth.models import User

from judgedesk._desk.clubs import club_events, looks, membership, players, reading
from judgedesk._desk.imports.models import ClubLayout, Step
from judgedesk._desk.mirror import hosting
from judgedesk._desk.seasons import rules
from judgedesk._desk.seasons.models import COUNTED, LEFT_OUT, Season
from judgedesk._desk.storage import access, creating
from judgedesk._desk.web import images
from judgedesk._events.entrants import AddEntrants, EditEntrant, Leave
from judgedesk._events.running import Announce, DecideAppeal, Finish, LodgeAppeal, Reopen, Revert, UseRulebook
from judgedesk._games.mafia.event.evening import RateGame, SeatGame
from judgedesk._games.mafia.event.final import MakeCut
from judgedesk._games.mafia.event.games import (
    ChargeInput,
    Decide,
    GiveRuling,
    SaveProtocol,
    SeatInput,
    VoidGame,
)
from judgedesk._games.mafia.event.logs import Leftover, TableLog, game_key
from judgedesk._games.mafia.event.moves import AssignJudge
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.event.spec import NewEvening, NewMafia
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.state import Settings
from judgedesk._games.mafia.record import DEAL, TEAM
from judgedesk._games.swiss.decks.card_list import Card, as_text
from judgedesk._games.swiss.event.decks import LoadCards, SaveDeck
from judgedesk._games.swiss.event.matches import EnterResult, NoShow, ReportResult, Rule
from judgedesk._games.swiss.event.rounds import StartClock
from judgedesk._games.swiss.event.spec import NewSwiss
from tests.support.events.table import Mafia, Running, Swiss
from tests.support.images import plain
from tests.support.slips import EXAMPLES
from tests.support.trials.visitor import PASSWORD

NAMES = "Owl Сова Comet Їжак Maple Гроза Pixel Лелека Búho Ember Ñandú Тиша".split()  # noqa: SIM905
GAME = msgspec.json.decode((EXAMPLES / "game.json").read_bytes(), type=steps.Log)
_DAY = datetime.date(2026, 10, 3)


class Furnished(NamedTuple):
    owner: User
    club: str
    tokens: dict[str, str]
    """A co-organiser's, by the event's slug."""
    others: dict[str, dict[str, str]]
    """A head judge's and a player's, likewise."""


def furnish(prefix="", said=str):
    """`prefix` begins every slug, and `said` may alter each text that a person would type."""
    chance, owner = random.Random(1), User(username=prefix + "owner", is_superuser=not prefix)
    owner.set_password(PASSWORD)
    owner.save()
    rulebook = (EXAMPLES / "club.toml").read_text("utf-8")
    club = club_events.create_club(
        said("Owls"), "mafia", owner, slug=prefix + "owls", venue=said("A cellar"), rulebook=rulebook
    )
    membership.add_host(club, said("Falcon"), is_organiser=True)
    events = {
        "cup": _cup(chance, said),
        "evening": _evening(chance, said, rulebook),
        "open": _open(chance, said),
    }
    stored, tokens, others = {}, {}, {}
    for name, running in events.items():
        staff, slug = running.staff(said("Wren"), "organiser").staff, prefix + name
        head, player = running.staff(said("Crane"), "head_judge", "gold").staff, running.seats(3)[0]
        if name == "open":
            stored[name] = creating.create(running.event, running.log, owner, slug=slug)
        else:
            logs = [_log(running, said)]
            stored[name] = club_events.create_event(club, running.event, running.log, slug=slug, logs=logs)
        tokens[slug] = access.tokens(stored[name], "staff", [staff])[staff]
        others[slug] = {
            "head_judge": access.tokens(stored[name], "staff", [head])[head],
            "player": access.tokens(stored[name], "entrant", [player])[player],
        }
    numbers = [each.number for each in reading.roll(reading.find(club.slug)).players.values()]
    players.merge(club, numbers[-1], numbers[0])
    players.rename(club, numbers[1], said("Сова"), [said("Sova")])
    with looks.changing_club(club):
        looks.set_club_image(club, None, images.logo(plain("navy"), ""))
        looks.set_club_image(club, numbers[1], images.photo(plain("teal"), ""))
    looks.set_event_image(stored["open"], 1, images.photo(plain("olive"), ""))
    year = {"first_day": _DAY.replace(month=1), "last_day": _DAY.replace(month=12)}
    season = Season.objects.create(club=club, number=1, name=said("2026"), average=True, min_games=2, **year)
    season.parts.create(event=stored["cup"], role=LEFT_OUT)
    series = Season.objects.create(club=club, number=2, name=said("Autumn"), is_series=True, best=2, cut=10)
    rules.give(series, 'extends = "imafia-3.0.1"\n[season]\nrating = "total + wins / games"')
    series.save()
    for name in ("cup", "evening"):
        series.parts.create(event=stored[name], role=COUNTED)
    ClubLayout.objects.create(club=club, toml='[roles]\n"Бос" = "don"\n')
    moved_in = {"at": f"{_DAY}T18:00:00+00:00", "who": said("Olena"), "files": said("games.csv")}
    batch = club.imports.create(key=f"{prefix}0123456789abcdef", **moved_in)
    batch.steps.create(event=stored["evening"], kind=Step.Kind.MADE, entry=1, games=3)
    hosting.new_link(hosting.create(owner, said("A laptop's cup"), "key"))
    return Furnished(owner, club.slug, tokens, others)


def begun(kind, new, name, said, names):
    running = kind.__new__(kind)
    Running.__init__(running, new(said(name), _DAY, said("A cellar"), said("Bring a pen")))
    running.do(AddEntrants("\n".join(f"P{at}" for at in range(len(names))), arrived=True))
    for number, each in enumerate(names, 1):
        running.do(EditEntrant(number, said(each), said("Lviv") if number % 2 else ""))
    return running


def _play(running, chance, said):
    for number, _, table in list(running.event.tables()):
        if running.event.is_settled(number, table):
            continue
        roles, won = (
            chance.sample(list(DEAL), counts=list(DEAL.values()), k=10),
            chance.choice(["red", "black"]),
        )
        seats = tuple(
            SeatInput(
                role,
                Decimal(chance.choice(["0", "0.2", "0.6" if TEAM[role] == won else "0"])),
                penalties=(ChargeInput("6.2"),) * (chance.random() < 0.1),
                comment=said("Well said") * (role == "sheriff"),
            )
            for role in roles
        )
        killed = roles.index("citizen") + 1
        named = tuple(at for at, role in enumerate(roles, 1) if role in ("mafia", "sheriff"))
        running.do(
            SaveProtocol(
                number, table.number, seats, won, killed, named, note=said("Quiet"), answers=("9-6.1-1=no",)
            )
        )


def _cup(chance, said):
    cup = begun(Mafia, NewMafia, "Cup", said, NAMES)
    head = cup.staff(said("Heron"), "head_judge", "gold")
    cup.do(DrawSeating(3, seed=1))
    cup.do(AssignJudge(1, 1, head.staff))
    cup.do(cup.protocol(1))
    cup.do(VoidGame(1, 1, said("A card was shown")), head)
    cup.do(cup.protocol(1, result="black", extras={1: "1.8"}, penalties={2: "4.2.1"}))
    cup.do(Decide(cup.event.pending(cup.view.rules)[0].item, True, said("Earned")), head)
    _play(cup, chance, said)
    cup.do(GiveRuling(3, "6.7", Decimal("0.5"), said("Late")), head)
    appeal = cup.do(LodgeAppeal(1, 1, said("A foul was missed")), cup.player(cup.seats(1)[0])).created
    cup.do(DecideAppeal(appeal, said("Rejected")), head)
    cup.do(MakeCut(2, seed=1))
    _play(cup, chance, said)
    for command in (Announce(), Finish(), Reopen(said("One more appeal"))):
        cup.do(command)
    return cup


def _evening(chance, said, rulebook):
    evening = begun(Mafia, NewEvening, "Friday", said, [*NAMES[1:], "Owlet"])
    evening.do(UseRulebook(rulebook))
    evening.do(EditEntrant(5, said(NAMES[5]), guest=True))
    for _ in range(3):
        evening.do(SeatGame())
        _play(evening, chance, said)
    evening.do(RateGame(2, 1, False))
    evening.do(SeatGame())
    return evening


def _open(chance, said):
    swiss = begun(Swiss, NewSwiss, "Open", said, NAMES[:9])
    swiss.do(SaveDeck(1, "\n".join(said(f"Card {at}") for at in range(3)), "dark"))
    swiss.do(LoadCards(as_text([Card(1, "troop", 3, ("dark",), name=said("Archer"))])))
    for number in (1, 2):
        swiss.start_round()
        swiss.do(NoShow(1, 4, 0) if number == 1 else Rule(2, 4, 1, "conduct", "forfeit", said("Rude")))
        for table in (1, 2, 3):
            swiss.do(EnterResult(number, table, chance.randrange(20, 50), chance.randrange(20, 50)))
    swiss.do(Leave(2))
    swiss.do(Revert(len(swiss.log), said("A slip")))
    swiss.do(Leave(3))
    swiss.do(StartClock(swiss.start_round()))
    swiss.do(EnterResult(3, 2, 30, 30))
    swiss.do(ReportResult(3, 1, 48, 41), swiss.player(swiss.seats(3)[0]))
    return swiss


def _log(running, said):
    """Of the last game, with steps that a second phone sent too late."""
    late = Leftover("phone2", said("Heron"), 3, GAME.steps[4:6])
    key = game_key(running.event, running.event.last_round(), 1)
    # With every kind of step that the example lacks, each taken back.
    rare = [steps.Withdraw(), steps.Remove(2, critical=True), steps.Forfeit(3), steps.Concede("red")]
    rare += [
        steps.Clock("pause", at=1_800_000_000_000),
        steps.Override(pardon=9, floor=1, nominees=(2,), night=True),
    ]
    taken = [*GAME.steps, *rare, *[steps.Undo()] * len(rare), steps.Note(said("A quiet game"))]
    settings = Settings.of(running.view.book.settings)
    return TableLog(key, settings, taken, ("phone1",), (late,), tuple(GAME.players))
