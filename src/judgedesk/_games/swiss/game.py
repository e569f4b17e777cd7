"""The Swiss, as shared code sees it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from judgedesk._events.game import Game, Reading, Scored
from judgedesk._games.swiss.record import Record, entries_of
from judgedesk._games.swiss.rules import SCHEMA, Rules, rules_of
from judgedesk._games.swiss.sheet.vocabulary import VOCABULARY
from judgedesk._reports.report import Form
from judgedesk._sheets.grid import Sheet


class Swiss(Game[Rules, Record]):
    """Every command loads both games, so the reader, the writer and the scoring are imported when used."""

    name = "swiss"
    vocabulary = VOCABULARY
    schema = SCHEMA
    rulebooks: Mapping[str, Path] = {
        "compensated-swiss": Path(__file__).parent / "rulebooks" / "compensated-swiss.toml"
    }

    rules = staticmethod(rules_of)
    entries = staticmethod(entries_of)

    def read(self, sheets: Sequence[Sheet], rules: Rules) -> Reading[Record]:
        from judgedesk._games.swiss.sheet.reader import read

        return read(sheets, rules)

    def write(self, record: Record, rules: Rules) -> Form:
        from judgedesk._games.swiss.sheet.writer import write

        return write(record, rules)

    def blank(self, rules: Rules) -> Form:
        from judgedesk._games.swiss.sheet.writer import blank

        return blank(rules)

    def score(self, record: Record, rules: Rules) -> Scored:
        from judgedesk._games.swiss.scored import ScoredSwiss

        return ScoredSwiss(record, rules)
