"""A game, as the one object that joins it to the rest."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from judgedesk._core.i18n import Text
from judgedesk._events.game import Game

if TYPE_CHECKING:  # scoring a sheet needs none of these, and starts sooner without them
    from judgedesk._clubs.archive.facet import GameArchive
    from judgedesk._clubs.careers import Careers
    from judgedesk._events.spec import Events


class _Facet:
    def __init__(self, path: str) -> None:
        self.path = path

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, spec: object, owner: type | None = None) -> Any:
        module, _, name = self.path.partition(":")
        loaded = getattr(import_module(module), name)
        if spec is not None:
            setattr(spec, self._name, loaded)
        return loaded


def facet(path: str) -> Any:
    """A part of a game that is imported when it is first used, from "package.module:NAME"."""
    return _Facet(path)


class GameSpec(Game[Any, Any]):
    """A game's spec derives from its `Game`, which scores a sheet, and from this, which names the rest."""

    title: Text
    events: "Events"
    careers: "Careers" = facet("judgedesk._clubs.careers:CAREERS")
    archive: "GameArchive | None" = None
    """None where a club cannot import its old sheets."""
    pages: str
    """The dotted path of the package of its pages. Only the desk imports it."""
