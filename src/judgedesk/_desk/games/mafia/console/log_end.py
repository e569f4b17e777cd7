"""The end of a game's log that a protocol was opened on, and what the log has said since."""

from judgedesk._core.i18n import Joined, Msg
from judgedesk._desk.storage.store import digest_of
from judgedesk._events.grounds import Difference, Ground, Grounds, moved_between
from judgedesk._games.mafia.event.logs import TableLog
from judgedesk._games.mafia.play.course import followed
from judgedesk._games.mafia.play.proposals import proposed
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES
from judgedesk._games.mafia.rules import Rules

REPLACED = Difference(Msg("The game's log"), "–", Msg("Replaced by another"))


def end_of(log: TableLog, length: int | None = None) -> str:
    """A mark of how far a log had got, which a form carries: the count of its steps, and their digest."""
    steps = log.steps[:length]
    return f"{len(steps)}.{digest_of(steps)[:8]}"


def length_at(end: str, log: TableLog) -> int | None:
    """None if the log no longer holds that end, as after a restore."""
    counted = end.partition(".")[0]
    length = int(counted) if counted.isascii() and counted.isdigit() and len(counted) < 7 else 0
    return length if end == end_of(log, length) else None


def facts_moved_since(end: str, log: TableLog, rules: Rules) -> list[Difference]:
    """Compares only the facts that fill in a protocol, so steps that change none of them are ignored."""
    if end in ("", end_of(log)):
        return []
    if (length := length_at(end, log)) is None:
        return [REPLACED]
    return moved_between(_filled_in(log, length, rules), _filled_in(log, len(log.steps), rules))


def _filled_in(log: TableLog, length: int, rules: Rules) -> Grounds:
    steps = log.steps[:length]
    state = followed(steps, log.settings).state
    if not state.result:
        return {}
    leaders = [
        Joined(" ", at, ROLE_NAMES[role]) for at, role in enumerate(state.roles, 1) if role != "citizen"
    ]
    penalties = [(each.seat, each.clauses[0]) for each in proposed(steps, log.settings, state, rules)]
    left = sorted(state.left) if rules.derives_bonuses else []
    facts = [
        Ground(Msg("Result"), state.result, RESULT_NAMES[state.result]),
        Ground(Msg("Roles"), state.roles, Joined(", ", *leaders)),
        Ground(Msg("Killed first"), state.first_killed, str(state.first_killed or "–")),
        Ground(Msg("Named red"), state.named_red, Joined(" ", *state.named_red or "–")),
        Ground(Msg("Had left"), left, Joined(" ", *left or "–")),
        Ground(Msg("Best move"), state.best_move, Joined(" ", *state.best_move or "–")),
        Ground(
            Msg("Penalty"),
            penalties,
            Joined("; ", *[f"{seat}: {clause}" for seat, clause in penalties] or "–"),
        ),
    ]
    return {
        at: each._replace(what=Joined(" · ", Msg("The game's log"), each.what))
        for at, each in enumerate(facts)
    }
