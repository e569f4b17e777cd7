"""Files of games' logs, ours and mafiaratings': one to replay, or any number to score."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Any

import msgspec

from judgedesk._core import limits
from judgedesk._core.files import refuse_past
from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.json_file import JsonText, Upgrade, damaged, foreign, json_text, refuse_newer, upgraded
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._core.rulebook import Rulebook, resolve
from judgedesk._events.export import LogsRead, StepLog, StepLogs
from judgedesk._events.game import Reading
from judgedesk._games.mafia.checks import Checker
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.logs import TableLog, game_key
from judgedesk._games.mafia.play import log, mafiaratings, mafiaratings_log, state, steps, story
from judgedesk._games.mafia.record import Record, game_name
from judgedesk._games.mafia.rules import Rules
from judgedesk._sheets.names import Roster

UPGRADES: list[Upgrade] = []
"""A change that a field's default cannot absorb adds one here, and raises `steps.Log.version`."""
NO_RESULT = Problem("no_result", Msg("The game has no result."))


class _Heading(msgspec.Struct):
    """Another program's file may hold anything under these keys."""

    format: Any = None
    winner: Any = None
    players: msgspec.Raw = msgspec.Raw()
    count: Any = None
    games: msgspec.Raw = msgspec.Raw()


def _holds_logs(text: JsonText) -> bool:
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except (msgspec.DecodeError, UnicodeError):
        return text.lstrip().startswith("[")
    is_wrapped = heading.count is not None and bool(heading.games)  # by mafiaratings' API
    return heading.format == "judgedesk-game" or is_wrapped or bool(heading.winner and heading.players)


def documents_of(text: JsonText, name: str) -> list[Any]:
    """A file holds one log, or a list of them, which mafiaratings' API wraps with their count."""
    try:
        content = msgspec.json.Decoder(float_hook=Decimal).decode(text)
    except (msgspec.DecodeError, UnicodeError, ArithmeticError) as error:
        raise damaged(error, name, text) from None
    if isinstance(content, dict) and "count" in content and isinstance(content.get("games"), list):
        content = content["games"]
    documents = content if isinstance(content, list) else [content]
    refuse_past(limits.sizes().games, len(documents), Msg("Games"), name)
    return documents


def _is_log(document: Any) -> bool:
    return isinstance(document, dict) and (
        document.keys() >= {"winner", "players"} or document.get("format") == "judgedesk-game"
    )


def _played(document: Any, book: Rulebook, name: str) -> log.Played:
    rulebook = state.Settings.of(book.settings)
    try:
        if not _is_log(document):
            raise refusal(
                "other_format",
                Msg("This JSON is not a game's log, ours or mafiaratings'."),
                Msg("Check that it is the right file."),
            )
        if "format" not in document:
            # Such a log has best moves, and says who left on day 0, whatever this rulebook would have done.
            played_under = msgspec.structs.replace(rulebook, leave_on_day_0=True, first_killed_names="blacks")
            return mafiaratings.replayed(msgspec.convert(document, mafiaratings_log.Log), played_under)
        refuse_newer(document.get("version"), name, len(UPGRADES) + 1)
        ours = msgspec.convert(upgraded(document, name, UPGRADES), steps.Log, str_keys=True)
        own = resolve(book.files, book.schema, book.settings | ours.settings)
        return log.replayed(ours, state.Settings.of(own.settings), rulebook)
    except msgspec.ValidationError as error:
        raise damaged(error, name) from None
    except RefusedError as error:
        raise RefusedError(*(fault.at(Place(name)) for fault in error.faults)) from None


def _read(text: JsonText, name: str, book: Rulebook) -> LogsRead:
    rules = Rules(book)
    faults: list[Problem] = []
    warnings: list[Problem] = []

    def of_game(label: str, problem: Problem) -> Problem:
        return problem._replace(
            cause=Joined("", "[", game_name("", label, ""), "] ", problem.cause), place=Place(name)
        )

    documents = documents_of(text, name)
    if documents and not any(map(_is_log, documents)):
        raise foreign(name)
    logs = {}
    for number, document in enumerate(documents, start=1):
        if isinstance(document, dict) and document.get("rating", True) in (False, 0):
            unrated = Problem("games_skipped", Msg("The log marks this game as unrated, so it is left out."))
            warnings.append(of_game(str(number), unrated))
            continue
        try:
            logs[str(number)] = _played(document, book, name)
        except RefusedError as error:
            faults += (of_game(str(number), fault) for fault in error.faults)
    for label in [label for label, played in logs.items() if played.is_of_nine()]:
        del logs[label]
        warnings.append(
            of_game(label, Problem("games_skipped", Msg("A game of nine is unrated, and is left out.")))
        )
    if not logs and not faults:
        faults, warnings = warnings, []  # with no game left, the warnings say why nothing can be scored
    warnings += (of_game(label, each) for label, each in _doubts(logs))
    roster = Roster(Counter(player for played in logs.values() for player in played.players), Place(name))
    games = []
    for label, played in logs.items():
        players = [roster.by_cell[player] for player in played.players]
        found = [each for each in players if isinstance(each, Problem)]
        if not played.state.result:
            found.append(NO_RESULT)
        if not found:
            scorable, doubts = story.as_game(played, list(map(str, players)), label, rules)
            findings = Checker(rules).game(scorable)
            found = [each.problem for each in findings if each.is_fault]
            warnings += (
                of_game(label, each)
                for each in (*played.warnings, *doubts, *(f.problem for f in findings if not f.is_fault))
            )
            games += [] if found else [scorable]
        faults += (of_game(label, each) for each in found)
    reading = Reading(Record(games), not games, roster, faults, warnings + roster.warnings)
    return LogsRead(reading, partial(_as_stored, logs))


def _as_stored(logs: dict[str, log.Played], event: MafiaEvent) -> list[StepLog]:
    return [
        TableLog(game_key(event, number, 1), logs[each.label].settings, logs[each.label].steps)
        for number, each in event.rounds.items()
        if each.label in logs
    ]


def _doubts(logs: dict[str, log.Played]) -> Iterator[tuple[str, Problem]]:
    """Nameless seats and repeated logs: harmless in one game, but they change the standings of several."""
    first: dict[tuple[object, ...], str] = {}
    for label, played in logs.items() if len(logs) > 1 else ():
        if nameless := [seat for seat, name in enumerate(played.players, start=1) if name == str(seat)]:
            cause = Msg(
                "These seats have no name, so each is scored with that seat of other games: {seats}.",
                seats=nameless,
            )
            yield label, Problem("nameless_seats", cause, Msg("Give the names in the log."))
        earlier = first.setdefault((*played.players, played.state.roles, played.state.story), label)
        if earlier != label:
            cause = Msg("This is the same as game {game}, and both count.", game=earlier)
            yield label, Problem("repeated_log", cause, Msg("If it is a copy, remove it."))


def read_log(data: bytes, name: str, book: Rulebook, encoding: str | None = None) -> log.Played:
    guessed: list[Problem] = []
    documents = documents_of(json_text(data, name, encoding, guessed), name)
    if len(documents) != 1:
        raise refusal(
            "several_logs",
            Msg("The file holds {count} log.", "The file holds {count} logs.", count=len(documents)),
            Msg("Replay one at a time."),
            place=Place(name),
        )
    played = _played(documents[0], book, name)
    return played._replace(warnings=guessed + played.warnings)


LOGS = StepLogs(TableLog, _holds_logs, _read)
