"""Commands on the entry list."""

from judgedesk._events.entrants.editing import EditEntrant, Leave, RemoveEntrant
from judgedesk._events.entrants.identity import MergeEntrants, SplitEntrant
from judgedesk._events.entrants.joining import AddEntrants, Admit, CheckInAll, SignUp, Tick
from judgedesk._events.entrants.listing import STATUSES, admit, enter

COMMANDS = (
    SignUp,
    AddEntrants,
    Tick,
    Admit,
    CheckInAll,
    EditEntrant,
    RemoveEntrant,
    Leave,
    MergeEntrants,
    SplitEntrant,
)

__all__ = [
    "COMMANDS",
    "STATUSES",
    "AddEntrants",
    "Admit",
    "CheckInAll",
    "EditEntrant",
    "Leave",
    "MergeEntrants",
    "RemoveEntrant",
    "SignUp",
    "SplitEntrant",
    "Tick",
    "admit",
    "enter",
]
