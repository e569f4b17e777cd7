"""The game's own keys in the API's event, until the API takes them from the event."""

from types import SimpleNamespace

from judgedesk._desk.games.mafia.evening import facts

PAGES = {"mafia": SimpleNamespace(facts=facts), "swiss": SimpleNamespace(facts=lambda _: {})}
