"""A game's log as the desk keeps it, and how phones' steps join it. A log only ever grows.

These classes are the stored format: a new field needs a default.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._events.facts import Count, Fact, Line
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.play.course import followed
from judgedesk._games.mafia.play.log import shared_start, standing
from judgedesk._games.mafia.play.merging import merged
from judgedesk._games.mafia.play.state import Settings
from judgedesk._games.mafia.play.steps import MOST_STEPS, Log, Step, Steps, Undo

Device = Annotated[str, Meta(pattern="^[0-9a-z]{4,32}$", max_length=32)]
GameKey = Annotated[str, Meta(pattern=r"^[0-9]{1,7}-[0-9]{1,7}-[0-9]{1,40}-[0-9]{1,7}$", max_length=64)]
_Players = Annotated[tuple[Line, ...], Meta(max_length=10)]

_MOST_LEFTOVERS = 20
_MOST_HANDOVERS = 200
_MOST_REVISIONS = 200


class Leftover(Fact, frozen=True):
    """What a phone still held when the game had gone on without it."""

    device: Device
    judge: Line
    after: Count
    """How many steps it shares with the log."""
    steps: Steps
    reviewed_by: Line = ""
    players: _Players = ()
    """Those whom it was recorded for, if the table had others by the time it arrived."""


class Revision(Fact, frozen=True):
    """Someone chose another version, or merged one in. The log's first steps are the version that it had."""

    judge: Line
    after: Count


class Version(NamedTuple):
    """Another account of the game, which the log can be turned into or merged with."""

    name: str
    steps: list[Step]
    judge: str
    leftover: Leftover | None = None

    def is_waiting(self) -> bool:
        return self.leftover is not None and not self.leftover.reviewed_by

    def known(self) -> int:
        """How many of its steps the log had, and so may have undone on purpose."""
        return self.leftover.after if self.leftover else 0


class TableLog(Fact, frozen=True):
    game: GameKey
    settings: Settings
    steps: Steps = []
    devices: Annotated[tuple[Device, ...], Meta(max_length=_MOST_HANDOVERS)] = ()
    """Every phone that has run the game. The last one runs it now."""
    leftovers: Annotated[tuple[Leftover, ...], Meta(max_length=_MOST_LEFTOVERS)] = ()
    players: _Players = ()
    """As seated when it began, for a game whose table is later drawn again."""
    revisions: Annotated[tuple[Revision, ...], Meta(max_length=_MOST_REVISIONS)] = ()

    def is_over(self) -> bool:
        return followed(self.steps, self.settings).state.phase == "over"

    def is_open_to(self, device: str) -> bool:
        return self.devices[-1:] in ((), (device,))

    def awaits_review(self) -> bool:
        return any(not each.reviewed_by for each in self.leftovers)

    def with_leftover(self, leftover: Leftover) -> list[Step]:
        return [*self.steps[: leftover.after], *leftover.steps]

    def versions(self) -> list[Version]:
        late = (
            Version(str(at), self.with_leftover(each), each.judge, each)
            for at, each in enumerate(self.leftovers)
        )
        earlier = (
            Version(f"r{at}", self.steps[: each.after], each.judge) for at, each in enumerate(self.revisions)
        )
        return [*late, *earlier]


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
    seen: Count | None = None
    """How many steps the log had when the judge was asked about taking over."""
    players: _Players = ()
    """Those whom the phone shows, in seat order."""


def game_key(event: MafiaEvent, number: int, table: int) -> str:
    """A table that is drawn again, or whose game is voided, has a new game. A swap of seats does not."""
    voided = sum((each.round, each.table) == (number, table) for each in event.voided.values())
    return f"{number}-{table}-{(event.rounds[number].seed or 0) % 10**40}-{voided}"


def replaced_games(before: MafiaEvent, after: MafiaEvent) -> list[str]:
    """The keys of the unconfirmed games that a change to the event takes from their tables."""
    if (before.rounds, before.voided) == (after.rounds, after.voided):
        return []
    kept = {game_key(after, number, table.number) for number, _, table in after.tables()}
    waiting = (game_key(before, number, table.number) for number, table in before.open_tables())
    return [game for game in waiting if game not in kept]


def table_of(game: str) -> tuple[int, int]:
    number, table, *_ = game.split("-")
    return int(number), int(table)


def as_file(players: Sequence[str], taken: list[Step], settings: Settings) -> Log:
    written = {
        name: ("no", "yes")[value] if isinstance(value, bool) else str(value)
        for name, value in asdict(settings).items()
    }
    return Log("judgedesk-game", 1, tuple(players), taken, written)


def follows_on(log: TableLog, upload: Upload) -> bool:
    """Whether an upload joins the log. After a restore it may not, and the phone sends its whole log."""
    return not upload.start or shared_start(log.steps[upload.start :], upload.steps[:1]) == 1


def received(
    log: TableLog, upload: Upload, judge: str, *, may_continue: bool = True, players: Sequence[str] = ()
) -> TableLog:
    """Steps that the log has already are dropped, so a request may arrive any number of times.

    `players` are those whom the steps were recorded for, if they are not the table's.
    """
    theirs = [*log.steps[: upload.start], *upload.steps]
    shared, is_as_seen = shared_start(log.steps, theirs), upload.seen in (None, len(log.steps))
    may_continue = may_continue and not players
    if new := theirs[shared:]:
        if may_continue and log.is_open_to(upload.device) and shared == len(log.steps):
            log = _continued(replace(log, devices=log.devices or (upload.device,)), theirs)
        else:
            before = log
            log = _set_aside(log, Leftover(upload.device, judge, shared, new, "", tuple(players)))
            if may_continue and log.devices[-1:] == (upload.device,) and log is not before:
                log = _caught_up(log)
    if (
        may_continue
        and is_as_seen
        and upload.take_over == len(log.devices)
        and not log.is_open_to(upload.device)
    ):
        log = replace(log, devices=(*log.devices, upload.device))
    return _within_limits(log)


def _continued(log: TableLog, taken: list[Step]) -> TableLog:
    """Extends the log, and drops each leftover whose steps are now part of it."""
    others = (
        each
        for each in log.leftovers
        if each.reviewed_by or each.steps != taken[each.after :][: len(each.steps)]
    )
    return replace(log, steps=taken, leftovers=tuple(others))


def _caught_up(log: TableLog) -> TableLog:
    """The phone that has the game played on while the log was revised. Only a conflict needs review."""
    version = log.versions()[len(log.leftovers) - 1]
    merger = merged(log.steps, version.steps, log.settings, version.known())
    if not merger.is_whole():
        return log
    return reviewed(log, version, merger.steps, version.judge, version.steps[-1].at)


def _set_aside(log: TableLog, new: Leftover) -> TableLog:
    kept = []
    for each in log.leftovers:
        common = shared_start(each.steps, new.steps) if each.after == new.after else 0
        if common == len(new.steps):
            return log
        kept += [each] * (common < len(each.steps))
    return replace(log, leftovers=(*kept, new))


def in_force(taken: Sequence[Step]) -> list[Step]:
    return [step for _, step in standing(taken)]


def reviewed(log: TableLog, version: Version, chosen: Sequence[Step], judge: str, now: int) -> TableLog:
    """Leads the log to the chosen steps, by undoing those that differ. What it had stays a version."""
    marked = (
        replace(each, reviewed_by=each.reviewed_by or judge) if each == version.leftover else each
        for each in log.leftovers
    )
    log, ours, theirs = replace(log, leftovers=tuple(marked)), in_force(log.steps), in_force(chosen)
    if ours == theirs:
        return log
    if all(in_force(each.steps) != ours for each in log.versions()):
        log = replace(log, revisions=(*log.revisions, Revision(judge, len(log.steps))))
    shared = shared_start(ours, theirs)
    undone = [Undo(at=now)] * (len(ours) - shared)
    return _within_limits(replace(log, steps=[*log.steps, *undone, *theirs[shared:]]))


def _within_limits(log: TableLog) -> TableLog:
    if (
        len(log.steps) > MOST_STEPS
        or len(log.leftovers) > _MOST_LEFTOVERS
        or len(log.devices) > _MOST_HANDOVERS
        or len(log.revisions) > _MOST_REVISIONS
    ):
        raise refusal(
            "log_too_long",
            Msg("This game's log is as long as the desk allows."),
            Msg("Save the log to a file, and enter the protocol by hand."),
        )
    return log
