"""A game's log as the desk keeps it, and how phones' steps join it. A log only ever grows.

These classes are the stored format: a new field needs a default.
"""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._events.facts import Count, Fact, Line
from judgedesk._games.mafia.play.course import followed
from judgedesk._games.mafia.play.log import standing
from judgedesk._games.mafia.play.state import Settings
from judgedesk._games.mafia.play.steps import MOST_STEPS, Log, Step, Steps, Undo

Device = Annotated[str, Meta(pattern="^[0-9a-z]{4,32}$", max_length=32)]
GameKey = Annotated[str, Meta(pattern=r"^[0-9]{1,7}-[0-9]{1,7}-[0-9]{1,40}-[0-9]{1,7}$", max_length=64)]

_MOST_LEFTOVERS = 20
_MOST_HANDOVERS = 200


class Leftover(Fact, frozen=True):
    """What a phone still held when the game had gone on without it."""

    device: Device
    judge: Line
    after: Count
    """How many steps it shares with the log."""
    steps: Steps
    reviewed_by: Line = ""


class TableLog(Fact, frozen=True):
    game: GameKey
    settings: Settings
    steps: Steps = []
    devices: Annotated[tuple[Device, ...], Meta(max_length=_MOST_HANDOVERS)] = ()
    """Each that has had the game. The last one has it now."""
    leftovers: Annotated[tuple[Leftover, ...], Meta(max_length=_MOST_LEFTOVERS)] = ()
    players: Annotated[tuple[Line, ...], Meta(max_length=10)] = ()
    """As seated when it began, for a game whose table is later drawn again."""

    def is_over(self) -> bool:
        return followed(self.steps, self.settings).state.phase == "over"

    def is_open_to(self, device: str) -> bool:
        return self.devices[-1:] in ((), (device,))

    def awaits_review(self) -> bool:
        return any(not each.reviewed_by for each in self.leftovers)

    def with_leftover(self, leftover: Leftover) -> list[Step]:
        return [*self.steps[: leftover.after], *leftover.steps]


class Upload(Struct, forbid_unknown_fields=True):
    game: GameKey
    device: Device
    settings: Settings
    start: Count = 0
    """The number of steps before these."""
    steps: Steps = []
    """Unless `start` is 0, the first is one that the desk has, which shows that the two logs still agree."""
    take_over: Count | None = None
    """How many devices the phone knew of, so that a request delivered late cannot take the game back."""


def game_key(event: Any, number: int, table: int) -> str:
    """A table that is drawn again, or whose game is voided, has a new game. A swap of seats does not."""
    voided = sum((each.round, each.table) == (number, table) for each in event.voided.values())
    return f"{number}-{table}-{(event.rounds[number].seed or 0) % 10**40}-{voided}"


def replaced_games(before: Any, after: Any) -> list[str]:
    """Those still to be confirmed, which a change to the event takes from their tables."""
    if before.game != "mafia" or (before.rounds, before.voided) == (after.rounds, after.voided):
        return []
    kept = {game_key(after, number, table.number) for number, _, table in after.tables()}
    waiting = (
        (number, table.number) for number, _, table in before.tables() if not before.is_settled(number, table)
    )
    return [game for each in waiting if (game := game_key(before, *each)) not in kept]


def table_of(game: str) -> tuple[int, int]:
    number, table, *_ = game.split("-")
    return int(number), int(table)


def as_file(players: Sequence[str], taken: list[Step], settings: Settings) -> Log:
    written = {
        name: ("no", "yes")[value] if isinstance(value, bool) else str(value)
        for name, value in asdict(settings).items()
    }
    return Log("judgedesk-game", 1, tuple(players), taken, written)


def shared_start(ours: Sequence[object], theirs: Sequence[object]) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(ours), len(theirs)))


def follows_on(log: TableLog, upload: Upload) -> bool:
    """If not, as after a restored backup, the phone sends its whole log."""
    return not upload.start or shared_start(log.steps[upload.start :], upload.steps[:1]) == 1


def received(log: TableLog, upload: Upload, judge: str, *, may_continue: bool = True) -> TableLog:
    """Steps that the log has already are dropped, so a request may arrive any number of times."""
    theirs = [*log.steps[: upload.start], *upload.steps]
    shared = shared_start(log.steps, theirs)
    if new := theirs[shared:]:
        if may_continue and log.is_open_to(upload.device) and shared == len(log.steps):
            log = replace(log, steps=theirs, devices=log.devices or (upload.device,))
        else:
            log = _set_aside(log, Leftover(upload.device, judge, shared, new))
    if may_continue and upload.take_over == len(log.devices) and not log.is_open_to(upload.device):
        log = replace(log, devices=(*log.devices, upload.device))
    return _within_limits(log)


def _set_aside(log: TableLog, new: Leftover) -> TableLog:
    kept = []
    for each in log.leftovers:
        common = shared_start(each.steps, new.steps) if each.after == new.after else 0
        if common == len(new.steps):
            return log
        kept += [each] * (common < len(each.steps))
    return replace(log, leftovers=(*kept, new))


def reviewed(log: TableLog, at: int, judge: str, now: int, *, use: bool) -> TableLog:
    """Using a leftover undoes the steps that differ from it, so that the log still shows both."""
    leftover = log.leftovers[at]
    if leftover.reviewed_by:
        return log
    marked = (replace(each, reviewed_by=judge) if each is leftover else each for each in log.leftovers)
    log = replace(log, leftovers=tuple(marked))
    if not use:
        return log
    ours, theirs = ([step for _, step in standing(each)] for each in (log.steps, log.with_leftover(leftover)))
    shared = shared_start(ours, theirs)
    undone = [Undo(at=now)] * (len(ours) - shared)
    return _within_limits(replace(log, steps=[*log.steps, *undone, *theirs[shared:]]))


def _within_limits(log: TableLog) -> TableLog:
    if (
        len(log.steps) > MOST_STEPS
        or len(log.leftovers) > _MOST_LEFTOVERS
        or len(log.devices) > _MOST_HANDOVERS
    ):
        raise refusal(
            "log_too_long",
            Msg("This game's log is as long as the desk allows."),
            Msg("Save the log to a file, and enter the protocol by hand."),
        )
    return log
