"""Why a round is as it is. Each reason takes the bye and the higher groups' pairs as they were drawn.

Players who are kept apart count as having met, but for the pairs that the round let meet.
"""

from enum import Enum
from typing import NamedTuple


class WhyDown(Enum):
    """Why a player left their group. The first that is true is given.

    "Left" are the group's members other than the bye and those who meet someone higher.
    """

    ALONE = "alone"  # nobody else was left
    MET_ALL = "met_all"  # had met all the others left
    ODD_GROUP = "odd_group"  # an odd number were left, and only this one goes down
    REMATCH_INSIDE = "rematch_inside"  # with fewer going down, those who stay would have a rematch
    REST_UNPAIRABLE = "rest_unpairable"  # with fewer going down, lower players would have a rematch
    PLANNED_ROUNDS = "planned_rounds"  # fewer could go down today, but not with the plan kept


class WhyOpponent(Enum):
    """Why the opponent is no nearer. "Nearer" players are those on points between the two, bar the bye."""

    NEAREST = "nearest"  # there are none
    NEARER_TAKEN = "nearer_taken"  # all of them meet someone from this group or above
    NEARER_MET = "nearer_met"  # had met all those who are not so taken
    REST_UNPAIRABLE = "rest_unpairable"  # meeting any of the others would force a rematch lower down
    PLANNED_ROUNDS = "planned_rounds"  # one of them would do today, but not with the plan kept


class WhyPassed(Enum):
    """Why the bye passed over players with a better claim to it."""

    REST_UNPAIRABLE = "rest_unpairable"
    PLANNED_ROUNDS = "planned_rounds"


class Move(NamedTuple):
    player: str
    points: int
    opponent: str
    opponent_points: int
    why: WhyDown
    why_opponent: WhyOpponent
    group_size: int  # everyone on the player's points
    left: int  # of those, the ones who neither have the bye nor meet someone higher
    movers: int  # of those, the ones who go down
    alternative: str | None  # could have gone instead at equal cost, so the seed chose; None proves nothing
    spared: str | None  # could have gone instead, but has been paired down more often


class PassedClass(NamedTuple):
    byes: int
    points: int
    players: list[str]
    why: WhyPassed


class ByeReason(NamedTuple):
    player: str
    byes: int
    points: int
    fewest_byes: bool  # nobody in the field has had fewer
    shared_by: int  # players with these byes and points, this one included
    passed_over: list[PassedClass]  # every class with a better claim, the best first


class Explanation(NamedTuple):
    moves: list[Move]  # one for each pair on unequal points, from the top
    bye: ByeReason | None
