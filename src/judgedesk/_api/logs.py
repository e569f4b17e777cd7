"""judgedesk replay"""

from typing import Any

from judgedesk._api.outcome import Result, operation
from judgedesk._api.sources import RulebookName, Settings, Source, read_source, rulebook_for
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem
from judgedesk._games.mafia.citations import Citations
from judgedesk._games.mafia.event.log_files import NO_RESULT, read_log
from judgedesk._games.mafia.play import log, state, story
from judgedesk._games.mafia.record import RESULT_NAMES
from judgedesk._games.registry import GAMES
from judgedesk._reports.report import Cell, Report


def _flat(each: state.Happening) -> list[Cell]:
    seats, by = (" ".join(map(str, group)) for group in (each.seats, each.by))
    return [each.day, int(each.at_night), each.kind, seats, by, each.text]


def replay(
    source: Source, rulebook: RulebookName, settings: Settings, lang: str, encoding: str | None = None
) -> "Replayed":
    with operation(lang):
        data, name = read_source(source)
        book = rulebook_for(GAMES["mafia"], rulebook, settings)[1]
        played = read_log(data, name, book, encoding)
        unfinished = [] if played.state.result else [NO_RESULT]
        placed = [each.at(Place(name)) for each in played.warnings + unfinished]
        return Replayed(played, Citations(**book.citations), [*book.warnings, *placed], lang)


class Replayed(Result):
    def __init__(self, played: log.Played, cites: Citations, warnings: list[Problem], lang: str) -> None:
        super().__init__(warnings, lang)
        self._played = played
        self._cites = cites

    def _report(self) -> Report:
        ended = self._played.state
        shown = [
            {"seat": each.seats[0], "clause": clause, "day": each.day}
            for each, clause in story.shown_penalties(ended, self._cites)
        ]
        data: dict[str, Any] = {
            "result": ended.result or None,
            "first_killed": ended.first_killed,
            "left": ended.left,
            "best_move": ended.best_move,
            **({"named_red": ended.named_red} if ended.named_red else {}),
            "fouls": ended.fouls,
            "discipline": shown,
        }
        return Report(
            RESULT_NAMES.get(ended.result, NO_RESULT.cause),
            data=lambda: self._with_warnings(data),
            flat=lambda: [
                ["day", "night", "what", "seats", "by", "text"],
                *(_flat(story.cited(each, self._cites)) for each in ended.story),
            ],
            tables=story.tables(self._played),
            notes=[
                Msg("The log shows {clause} for seat {seat}.", clause=each["clause"], seat=each["seat"])
                for each in shown
            ],
        )
