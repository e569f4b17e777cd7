"""Commands on the event as a whole."""

from judgedesk._events.running.announcing import EditEvent, name_redated
from judgedesk._events.running.ceremony import EndCeremony, RevealPrize, StartCeremony, StepBack
from judgedesk._events.running.closing import Announce, Finish, Freeze, Reopen
from judgedesk._events.running.judging import ROLES, DecideAppeal, LodgeAppeal, RemoveStaff, SaveStaff
from judgedesk._events.running.reverting import Revert
from judgedesk._events.running.rules import ChangeSettings, UseRulebook

COMMANDS = (
    EditEvent,
    ChangeSettings,
    UseRulebook,
    SaveStaff,
    RemoveStaff,
    LodgeAppeal,
    DecideAppeal,
    Freeze,
    Announce,
    Finish,
    Reopen,
    StartCeremony,
    RevealPrize,
    StepBack,
    EndCeremony,
    Revert,
)

__all__ = [
    "COMMANDS",
    "ROLES",
    "Announce",
    "ChangeSettings",
    "DecideAppeal",
    "EditEvent",
    "EndCeremony",
    "Finish",
    "Freeze",
    "LodgeAppeal",
    "RemoveStaff",
    "Reopen",
    "RevealPrize",
    "Revert",
    "SaveStaff",
    "StartCeremony",
    "StepBack",
    "UseRulebook",
    "name_redated",
]
