"""A tournament desk for sport mafia and the compensated Swiss.

The names below are the whole public API; docs/python-api.md describes it.
Every module whose name begins with an underscore is private, and may change in any release.
"""

from judgedesk._api.outcome import BadInputError, Problem
from judgedesk._api.scoring import Explanation, Standings, score
from judgedesk._api.templates import template
from judgedesk._version import __version__

__all__ = ["BadInputError", "Explanation", "Problem", "Standings", "__version__", "score", "template"]
