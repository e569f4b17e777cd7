"""An event's history, told as sentences."""

import re
from contextlib import suppress

from judgedesk._clubs.nicknames import matches
from judgedesk._core.i18n import Joined, Msg, Text, spell
from judgedesk._desk.service.chronicle import Chronicle
from judgedesk._desk.web import wording
from judgedesk._desk.web.deeds import MISFITS, Deed, Sentences
from judgedesk._desk.web.game_pages import pages_of
from judgedesk._desk.web.sentences import SENTENCES
from judgedesk._desk.web.visit import Visit
from judgedesk._events.running.reverting import Revert


def _created(_deed: Deed) -> Text:
    return Msg("created the event")


def _began_evening(_deed: Deed) -> Text:
    return Msg("began the evening")


class Telling:
    def __init__(self, visit: Visit) -> None:
        self._view, self.log = visit.view, Chronicle(visit)
        created: Sentences = {
            new.action: _began_evening if kind.has_queue else _created
            for kind, new in visit.events.kinds.items()
        }
        self._sentences = {
            **SENTENCES,
            **created,
            Revert.action: self._undid,
            **pages_of(visit.stored.game).sentences,
        }

    def deed(self, number: int, under: int | None = None) -> Deed:
        return Deed(self._view, self.log, self.log.entry(number), under)

    def headings(self) -> dict[int | None, Text]:
        """Each round's name, in the order of play."""
        named: dict[int | None, Text] = {}
        for number, under in self.log.rounds.items():
            if under not in named:
                named[under] = Msg("Before play") if under is None else self._round(number, under)
        return named

    def _round(self, entry: int, number: int) -> Text:
        with suppress(*MISFITS):
            return self.deed(entry).round(number)
        return wording.round_name(self._view, number)

    def who(self, deed: Deed) -> Text:
        return deed.shown.entry.who or Msg("A visitor")

    def did(self, deed: Deed) -> Text:
        """An entry that no sentence fits is told by its command's title."""
        action = deed.shown.entry.action
        with suppress(*MISFITS):
            if deed.shown.is_withheld:
                return Msg("changed something at {table}", table=deed.tables())
            return self._sentences[action](deed)
        return Joined(
            ": ", Msg("used “{title}”", title=wording.action_name(self._view.event, action)), deed.details()
        )

    def reason(self, deed: Deed) -> str:
        return "" if deed.shown.is_withheld else deed.shown.entry.reason

    def sentence(self, deed: Deed) -> Text:
        return Joined(" ", self.who(deed), self.did(deed))

    def _undid(self, deed: Deed) -> Text:
        if not (undoing := self.log.undoings.get(deed.shown.number)):
            return Msg("undid a change: {details}", details=deed.details())
        sentence = self.sentence(self.deed(undoing.entry, deed.under))
        if undoing.is_restored:
            return Msg("restored “{sentence}”", sentence=sentence)
        return Msg("undid “{sentence}”", sentence=sentence)

    def has(self, deed: Deed, query: str) -> bool:
        """Players are found at their tables too. A number must be whole, so that table 2 is not table 25."""
        people = []
        with suppress(*MISFITS):
            people += [each.id for each in deed.keys("entrants")]
            people += [player for each in deed.keys("results") for player in deed.seated(*each.at)]
        text = " ".join(map(spell, (self.sentence(deed), self.reason(deed), *deed.names(people))))
        numbers = {word for word in query.split() if word.isdecimal()}
        return numbers <= set(re.findall(r"\b\d+\b", text)) and matches(text, query)
