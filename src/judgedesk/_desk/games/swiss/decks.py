"""Decks, as this visitor sees them."""

from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.visit import Visit
from judgedesk._games.swiss.decks.verdict import Verdict, faction_name
from judgedesk._games.swiss.event.decks import listed_cards, said, verdict_of
from judgedesk._games.swiss.event.event import NO_DECK, SwissEvent


class ShownDeck(NamedTuple):
    state: Text
    pill: str
    faction: Text
    checked_by: str
    typed: str
    verdict: Verdict | None
    warnings: list[Text]


class ShownDecks:
    def __init__(self, visit: Visit[SwissEvent]) -> None:
        self._visit, self._event = visit, visit.event

    def of(self, entrant: int) -> ShownDeck | None:
        """Until the event is closed, only for its player and the referees."""
        visit = self._visit
        if not (visit.actor.entrant == entrant or visit.is_judge or self._event.progress.status == "final"):
            return None
        deck, verdict = self._event.decks.get(entrant, NO_DECK), verdict_of(visit.view, entrant)
        return ShownDeck(
            *_state(verdict),
            faction_name(verdict.faction if verdict else deck.faction or ""),
            deck.checked_by,
            deck.text(),
            verdict,
            list(map(said, verdict.warnings)) if verdict else [],
        )

    def is_awaited(self, entrant: int) -> bool:
        """Whether to ask a player for their list: before play, while no referee has seen the deck itself."""
        event = self._event
        return (
            not event.last_published()
            and event.entrants[entrant].status == "entered"
            and event.decks.get(entrant, NO_DECK) == NO_DECK
        )

    def as_read(self, verdict: Verdict) -> Text:
        listed = listed_cards(self._visit.view)
        return Joined(
            ", ", *(Joined(" ", each, (each in listed and listed[each].name) or "") for each in verdict.ids)
        )

    def to_see(self) -> list[tuple[Text, str, list[int]]]:
        """For a referee: the players whose decks are not in order. A ticked one needs no list."""
        groups: dict[str, tuple[Text, str, list[int]]] = {}
        for entrant, facts in self._event.entrants.items() if self._visit.is_judge else ():
            state, pill = _state(verdict_of(self._visit.view, entrant))
            is_ticked = bool(self._event.decks.get(entrant, NO_DECK).checked_by)
            if facts.status == "entered" and pill != "good" and (pill or not is_ticked):
                groups.setdefault(pill, (state, pill, []))[2].append(entrant)
        return [groups[pill] for pill in ("bad", "warn", "") if pill in groups]

    def api_keys(self) -> Context:
        decks = [
            {
                "player": entrant,
                "cards": verdict.ids,
                "faction": verdict.faction or None,
                "checked": bool(deck.checked_by),
                "faults": _coded([verdict.fault] if verdict.fault else []),
                "warnings": _coded(verdict.warnings),
            }
            for entrant in self._event.decks
            if (deck := self.of(entrant)) and (verdict := deck.verdict)
        ]
        return {"decks": decks} if decks else {}

    def card_list(self) -> Text:
        if not (count := len(self._event.card_list)):
            return Msg("With no card list, only the count and repeated IDs are checked.")
        return Msg(
            "Decks are checked by a list of {count} card.",
            "Decks are checked by a list of {count} cards.",
            count=count,
        )


def _coded(problems: Sequence[Problem]) -> list[dict[str, str]]:
    return [{"code": each.code, "message": each.message()} for each in problems]


def _state(verdict: Verdict | None) -> tuple[Text, str]:
    if verdict is None:
        return Msg("No list"), ""
    if verdict.fault:
        return Msg("Repeated card IDs"), "bad"
    return (Msg("In doubt"), "warn") if verdict.warnings else (Msg("In order"), "good")
