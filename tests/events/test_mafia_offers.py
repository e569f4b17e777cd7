"""The Desk offers a step only where it can help."""

import pytest

from judgedesk._games.mafia.event.seats import DrawSeating, KeepApart
from tests.support.events.table import Mafia, advise


@pytest.mark.parametrize(("players", "is_possible"), [(11, False), (16, False), (19, True)])
def test_the_draw_is_offered_only_if_two_kept_apart_can_take_turns(players, is_possible):
    """Ten rounds at one table give each at least 9, 6 or 5 games, and the two have ten between them."""
    cup = Mafia(players)
    cup.do(KeepApart((1, 2)))
    assert ("Try the draw anyway" in [str(each.label) for each in advise(cup.view).steps]) == is_possible
    if is_possible:
        cup.do(DrawSeating(10))
    else:
        assert cup.refused(DrawSeating(10))


def test_a_category_is_not_asked_for_a_head_judge_who_plays_in_that_game():
    cup = Mafia()
    cup.staff("P1", "head_judge")
    cup.staff("Heron", "head_judge")
    cup.do(DrawSeating(1))
    cup.do(cup.protocol(1, penalties={1: "6.2=0"}))
    offered = [str(step.label) for each in advise(cup.view).unsettled for step in each.steps]
    assert [each for each in offered if "category" in each] == ["Set the category of Heron"]
