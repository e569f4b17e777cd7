"""The stage that a title, a sheet's name or a game's name gives: “Фінальна гра 1”, “Финал 26.09”."""

import re
from functools import lru_cache

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._games.mafia.sheet.vocabulary import BESIDE_A_STAGE, STAGE_WORDS
from judgedesk._sheets.words import WORD

_PART_OF_A_FINAL = re.compile(r"(?<![\d/.])1\s*[/\\_-]\s*(2|4|8|16)(?![\d/.])\W*[fф]|[½¼⅛]", re.IGNORECASE)
_FINAL = re.compile(r"(?i)ф[іиi]нал|final(?!i[sz]|ly)")

UNCLEAR_STAGE = Problem(
    "stage_unclear",
    Msg("This mentions a final, but does not change the stage."),
    Msg("If these are the final's games, write only “Final”, or add a column “stage”."),
)


@lru_cache(maxsize=1024)
def stage_in(text: str) -> str | None:
    """The stage that a text names. With any other word it names none: the final results, a cup's name."""
    if stage := STAGE_WORDS.meaning(text):
        return stage
    stages = {STAGE_WORDS.meaning(word) for word in WORD.findall(text) if not BESIDE_A_STAGE.meaning(word)}
    return stages.pop() if len(stages) == 1 and not _PART_OF_A_FINAL.search(text) else None


def is_unclear(text: str) -> bool:
    return _FINAL.search(text) is not None and stage_in(text) is None
