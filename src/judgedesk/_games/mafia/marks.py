"""What an event's record has beside its games, into a sheet and out of it."""

from collections import Counter

from judgedesk._core.problems import Problem
from judgedesk._events.entries import Entries, flagged, marks_of
from judgedesk._games.mafia.record import FINAL, QUALIFYING, SEMIFINAL, Record
from judgedesk._reports.report import Form
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.names import Roster


def form_with_marks(form: Form, record: Record) -> Form:
    """A cut and a distance are saved only where the games do not show them."""

    def played(stage: str) -> Counter[str]:
        return Counter(player for game in record.games if game.stage == stage for player in game.players)

    marks = {**record.entries.marks(), "disqualified": flagged(record.disqualified)}
    for stage, through in ((SEMIFINAL, record.semifinalists), (FINAL, record.finalists)):
        if through and through != played(stage).keys():
            marks[stage] = flagged(through)
    book = form.book
    is_guessed = book.settings["compensation"] == book.settings["distance"] == "auto"
    if is_guessed and record.distance and record.distance != max(played(QUALIFYING).values(), default=0):
        book = book._replace(changed=book.changed | {"distance": record.distance})
    return form._replace(marks=marks, book=book)


def record_with_marks(record: Record, sheet: Sheet, roster: Roster, warnings: list[Problem]) -> Record:
    marks = marks_of(sheet, roster, warnings)
    saved = Entries.of_marks(marks)
    return record._replace(
        entries=saved._replace(unranked=saved.unranked | record.entries.unranked),
        disqualified=frozenset(marks.get("disqualified", ())),
        semifinalists=frozenset(marks.get(SEMIFINAL, ())) or None,
        finalists=frozenset(marks.get(FINAL, ())) or None,
    )
