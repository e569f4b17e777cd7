"""The demo's Swiss events: one with a disputed result, and one in its top cut. Their cards are made up."""

import datetime
import random
from collections.abc import Iterable

from judgedesk._desk.demo.names import Names
from judgedesk._desk.demo.playing import Playing
from judgedesk._events.entrants import AddEntrants
from judgedesk._events.facts import Table
from judgedesk._events.running import SaveStaff
from judgedesk._games.swiss.event.cut import DrawCut
from judgedesk._games.swiss.event.decks import CheckDeck, LoadCards, SaveDeck
from judgedesk._games.swiss.event.matches import EnterResult, ReportResult
from judgedesk._games.swiss.event.rounds import DrawRound, PublishRound, StartClock
from judgedesk._games.swiss.event.spec import NewSwiss

_CARDS = {"action": range(1, 41), "troop": range(41, 76), "ability": range(76, 80)}
_ROUND_MINUTES = 60
_ON_THE_CLOCK = 10


def _opened(name: str, names: Names, players: list[str], rounds_played: int) -> Playing:
    new = NewSwiss(name, datetime.date.today(), names.shop, names.about, mode="free_monoliths", top_cut="8")
    desk = Playing(new, datetime.timedelta(minutes=rounds_played * _ROUND_MINUTES + _ON_THE_CLOCK))
    desk.do(AddEntrants("\n".join(players), arrived=True), SaveStaff(names.judges[0]))
    return desk


def _hand_in_decks(desk: Playing, names: Names, chance: random.Random) -> None:
    """The last player's list is a card short, and so has not been ticked."""
    rows = (
        f"{card},{names.card} {card},{kind},{3 if kind == 'troop' else ''},all"
        for kind, cards in _CARDS.items()
        for card in cards
    )
    desk.do(LoadCards("\n".join(("ID,name,type,cost,factions", *rows))))
    rules, players = desk.view.rules, desk.event.present()
    counts = rules.deck_actions, rules.deck_troops, rules.deck_abilities
    for player in players:
        deck = sorted(
            card
            for cards, count in zip(_CARDS.values(), counts, strict=True)
            for card in chance.sample(cards, count)
        )
        is_whole = player != players[-1]
        desk.do(SaveDeck(player, ", ".join(map(str, deck if is_whole else deck[1:]))), entrant=player)
        if is_whole:
            desk.do(CheckDeck(player, checked=True))


def _matches(desk: Playing, number: int) -> list[Table]:
    return [table for table in desk.event.rounds[number].tables if len(table.players) > 1]


def _enter(desk: Playing, number: int, tables: Iterable[Table], chance: random.Random) -> None:
    for table in tables:
        first, second = chance.sample(range(15, 70), 2)
        desk.do(EnterResult(number, table.number, first, second))


def _begin(desk: Playing, number: int) -> None:
    desk.do(DrawRound(number, seed=7), PublishRound(number), StartClock(number))


def _play_out(desk: Playing, number: int, chance: random.Random) -> None:
    desk.wait(_ROUND_MINUTES)
    _enter(desk, number, _matches(desk, number), chance)


def under_way(names: Names, chance: random.Random) -> Playing:
    """In round 3, table 1 disagrees, and at table 2 the second player has yet to confirm."""
    desk = _opened(names.open, names, names.swiss, 2)
    _hand_in_decks(desk, names, chance)
    for number in (1, 2):
        _begin(desk, number)
        _play_out(desk, number, chance)
    _begin(desk, 3)
    desk.wait(_ON_THE_CLOCK)
    tables = _matches(desk, 3)
    _enter(desk, 3, tables[4:], chance)
    desk.do(ReportResult(3, 1, 48, 41), entrant=tables[0].players[0])
    desk.do(ReportResult(3, 1, 41, 48), entrant=tables[0].players[1])
    desk.do(ReportResult(3, 2, 30, 55), entrant=tables[1].players[0])
    return desk


def in_its_cut(names: Names, chance: random.Random) -> Playing:
    """One semi-final has been played."""
    desk = _opened(names.masters, names, names.swiss[:12], 5)
    for number in (1, 2, 3, 4):
        _begin(desk, number)
        _play_out(desk, number, chance)
    desk.do(DrawCut(seed=7))
    _play_out(desk, desk.event.cut_rounds()[-1], chance)
    desk.do(DrawCut())
    semi_final = desk.event.cut_rounds()[-1]
    desk.do(StartClock(semi_final))
    desk.wait(_ON_THE_CLOCK)
    _enter(desk, semi_final, _matches(desk, semi_final)[:1], chance)
    return desk
