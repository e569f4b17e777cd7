"""How a game's rulebook is laid out as a form."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from judgedesk._core.i18n import Text


class Asked(NamedTuple):
    """A term of a clause, beside its amount."""

    label: Text
    usual: object = False
    """What holds where a clause does not give it."""
    words: Mapping[str, Text] = {}
    """Its choices. A switch has none."""


class Split(NamedTuple):
    """A way to give one amount as several."""

    label: Text
    parts: Mapping[str, Text]


class ClauseKind(NamedTuple):
    label: Text
    amount: str
    """The term that holds a set amount."""
    series: str
    """What the numbers of a club's new clauses begin with."""
    terms: Mapping[str, Asked]


class Layout(NamedTuple):
    sections: Mapping[str, Text] = {}
    """Headings, each under the setting with which its section begins."""
    only_when: Mapping[str, tuple[str, Sequence[str]]] = {}
    """A setting that matters only while another has one of these values."""
    formulas: Mapping[str, Mapping[str, Text]] = {}
    """A setting that holds a formula, and the names that it may use."""
    clauses: Mapping[str, ClauseKind] = {}
    """The first is the kind whose amounts are the schema's `rivals`."""
    splits: Mapping[str, Split] = {}
    proposed: Mapping[str, Text] = {}
    """Named rules for which a club may choose one of its penalties."""
    outline: Callable[[Mapping[str, Any], Sequence[Mapping[str, Any]]], Text] = lambda _settings, _terms: ""
    """What a game pays, in a line, from a rulebook's settings and the terms of its clauses in use."""
