"""The Swiss, as shared code sees it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from judgedesk._core.i18n import Text
from judgedesk._games.swiss.rules import SCHEMA, Rules, rules_of
from judgedesk._games.swiss.scored import ScoredSwiss
from judgedesk._games.swiss.sheet import reader, writer
from judgedesk._games.swiss.sheet.vocabulary import VOCABULARY


class Swiss:
    name = "swiss"
    vocabulary = VOCABULARY
    schema = SCHEMA
    rulebooks: Mapping[str, Path] = {
        "compensated-swiss": Path(__file__).parent / "rulebooks" / "compensated-swiss.toml"
    }

    rules = staticmethod(rules_of)
    read = staticmethod(reader.read)
    write = staticmethod(writer.write)
    blank = staticmethod(writer.blank)
    score = staticmethod(ScoredSwiss)

    def describe(self, rules: Rules, clause: str) -> tuple[dict[str, Any], list[Text]]:
        return {}, []  # its clauses hold nothing but settings
