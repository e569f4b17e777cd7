"""Decks at the desk: handing one in, checking it, and the card list that they are judged by."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._events.commands import JUDGES, SENIORS, Ask, Command, Write, no
from judgedesk._events.facts import Id
from judgedesk._events.view import View
from judgedesk._games.swiss.decks.card_list import Card, as_text, read_cards
from judgedesk._games.swiss.decks.typed import MOST_CARDS, MOST_CHARACTERS, read_deck, text_of_file
from judgedesk._games.swiss.decks.verdict import Verdict, by_id, judge
from judgedesk._games.swiss.decks.words import FACTION_NAMES, Faction
from judgedesk._games.swiss.event.event import NO_DECK, Deck, SwissEvent

_FAULTS_SHOWN = 10


def verdict_of(view: View[SwissEvent], entrant: int) -> Verdict | None:
    """None if no list is in. No verdict is stored, so a new card list or mode judges every deck anew."""
    return view.derived(_verdict, entrant)


def listed_cards(view: View[SwissEvent]) -> dict[str, Card]:
    return view.derived(_listed)


def _listed(view: View[SwissEvent]) -> dict[str, Card]:
    return by_id(view.event.card_list)


def _verdict(view: View[SwissEvent], entrant: int) -> Verdict | None:
    return _judged(view, view.event.decks.get(entrant, NO_DECK), listed_cards(view))


def _judged(view: View[SwissEvent], deck: Deck, listed: Mapping[str, Card]) -> Verdict | None:
    if not (text := deck.text()):
        return None
    return judge(read_deck(text), deck.faction or "", view.event.plan.mode, listed, view.rules)


def said(finding: Problem) -> Text:
    return Joined(" ", finding.cause, finding.fix)


def with_repeats(view: View[SwissEvent], players: Sequence[int]) -> list[str]:
    return [view.names[each] for each in players if (verdict := verdict_of(view, each)) and verdict.fault]


class SaveDeck(Command):
    action = "save_deck"
    title = Msg("Deck list")
    explains = Msg("Only the referees see it until the event ends.")
    who = JUDGES | {"player"}

    entrant: Id
    cards: Annotated[
        Annotated[str, Meta(max_length=MOST_CHARACTERS)],
        Ask(
            Msg("Card IDs"),
            Msg("One a line, or with commas. A name or a count may stand beside an ID: 1x 12 Arquero."),
            widget="text_file",
            reads=text_of_file,
        ),
    ] = ""
    faction: Annotated[Faction | None, Ask(Msg("Faction"), options=FACTION_NAMES)] = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        deck = view.event.decks.get(given.get("entrant"), NO_DECK)
        return {"cards": deck.text(), "faction": deck.faction}

    def perform(self, write: Write[SwissEvent]) -> None:
        write.entrant(self.entrant)
        write.own_or_staff(self.entrant)
        decks = write.event.decks
        if self.entrant in decks and not write.actor.is_in(JUDGES) and any(write.event.tables()):
            raise no("deck_locked", Msg("Play has begun, so only a referee can change a deck."))
        old, deck = decks.get(self.entrant, NO_DECK), Deck(typed=self._text(), faction=self.faction)
        verdict = _judged(write.before, deck, listed_cards(write.before))
        if verdict and len(verdict.ids) > MOST_CARDS:
            cause = Msg("A deck's list may have at most {most} cards.", most=MOST_CARDS)
            raise no("deck_too_large", cause, Msg("Check that it is the right file."), field="cards")
        write.questions += map(said, verdict.findings() if verdict else ())
        if (deck.text(), deck.faction) != (old.text(), old.faction):
            if old.checked_by and old.text():
                write.questions.append(
                    Msg("A referee has checked this deck, and will have to check it again.")
                )
            decks[self.entrant] = deck

    def _text(self) -> str:
        return "\n".join(self.cards.replace("\0", "").splitlines()).rstrip()


class CheckDeck(Command):
    action = "check_deck"
    title = Msg("Tick the deck check")
    who = JUDGES

    entrant: Id
    checked: bool = False

    def perform(self, write: Write[SwissEvent]) -> None:
        write.entrant(self.entrant)
        verdict = verdict_of(write.before, self.entrant)
        if self.checked and verdict and verdict.fault:
            raise no("repeated_ids", verdict.fault.cause, Msg("Correct the deck first."))
        deck = write.event.decks.get(self.entrant, NO_DECK)
        write.event.decks[self.entrant] = replace(deck, checked_by=write.actor.name if self.checked else "")


def _cards_of_file(data: bytes, name: str) -> tuple[str, Sequence[Problem]]:
    """The command reads the text again, and then asks about the factions itself."""
    cards, warnings = read_cards(data, name)
    return as_text(cards), [each for each in warnings if each.code != "unknown_faction"]


class LoadCards(Command):
    action = "load_cards"
    title = Msg("Card list")
    explains = Msg(
        "With a list of the game's cards, each deck is checked against the mode's whole rule, "
        "those already handed in too."
    )
    who = SENIORS

    cards: Annotated[
        Annotated[str, Meta(max_length=500_000)],
        Ask(
            Msg("Cards"),
            Msg("A sheet with the headings ID, type, cost and factions. Leave it empty to remove the list."),
            widget="text_file",
            reads=_cards_of_file,
        ),
    ] = ""

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {"cards": as_text(view.event.card_list) if view.event.card_list else ""}

    def perform(self, write: Write[SwissEvent]) -> None:
        event, view = write.event, write.before
        try:
            cards, warnings = read_cards(self.cards.encode(), "") if self.cards.strip() else ([], [])
        except RefusedError as error:
            faults = error.faults[:_FAULTS_SHOWN]
            raise RefusedError(*(_placed(each).at(Place(column="cards")) for each in faults)) from None
        write.questions += (said(_placed(each)) for each in warnings)
        if event.card_list and not cards:
            write.questions.append(Msg("With no card list, only the count and repeated IDs are checked."))
        listed = by_id(cards)
        if doubted := [
            view.names[entrant]
            for entrant, deck in event.decks.items()
            if _warned(_judged(view, deck, listed)) - _warned(verdict_of(view, entrant))
        ]:
            write.questions.append(Msg("This list puts decks in doubt: {players}.", players=doubted))
        event.card_list = tuple(cards)


def _placed(problem: Problem) -> Problem:
    return problem._replace(cause=Joined(": ", problem.place, problem.cause))


def _warned(verdict: Verdict | None) -> set[str]:
    return {str(each.cause) for each in verdict.warnings} if verdict else set()


COMMANDS = (SaveDeck, CheckDeck, LoadCards)
