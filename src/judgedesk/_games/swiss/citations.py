"""The rules that the code knows by name. A rulebook's table [rules] says which clause each stands under."""

from typing import NamedTuple

from judgedesk._core.problems import Problem


class Citations(NamedTuple):
    """Each default is a clause that every rulebook has, since stored events keep the one that they pinned."""

    rounds: str = "rounds"
    pairing: str = "pairing"
    mode: str = "mode"
    decks: str = "decks"
    totals: str = "totals"
    win: str = "win"
    close_loss: str = "close_loss"
    loss: str = "loss"
    draw: str = "draw"
    bye: str = "bye"
    forfeit: str = "forfeit"
    expulsion: str = "expulsion"
    playoff: str = "playoff"
    tie_breaks: str = "standings"
    top_cut: str = "standings"

    def cited(self, problem: Problem) -> Problem:
        """A check that needs no figures has no rulebook, so it names its rule, and this gives the clause."""
        return problem._replace(clause=self._asdict().get(problem.clause, problem.clause))
