"""What an organiser has said about a club's sheets, and the small TOML file that keeps it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, refusal, suggest
from judgedesk._core.rulefile import parsed
from judgedesk._games.mafia.record import LOST, RESULT_NAMES, ROLE_NAMES, WON
from judgedesk._games.mafia.sheet.vocabulary import UNRATED, VOCABULARY
from judgedesk._sheets.headings import IGNORE, Vocabulary, as_typed

FIELD_NAMES = {
    "player": Msg("the player"),
    "role": Msg("the role"),
    "seat": Msg("the seat"),
    "result": Msg("the result"),
    "first_killed": Msg("the first killed"),
    "best_move": Msg("the best move"),
    "best_move_hits": Msg("the blacks named in the best move"),
    "best_move_points": Msg("the best move's points"),
    "named_red": Msg("the seats named red"),
    "bonus_clauses": Msg("the bonus clauses"),
    "extra": Msg("the extra"),
    "auto_extra": Msg("the automatic extra"),
    "penalties": Msg("the penalties"),
    "minus": Msg("the minus"),
    "discipline": Msg("the disciplinary minus"),
    "left": Msg("who left before a draw"),
    "approved_by": Msg("who approved"),
    "extra_approved_by": Msg("who approved the extra"),
    "comment": Msg("the comment"),
    "points": Msg("the sheet's own points"),
    "game": Msg("the game's number"),
    "round": Msg("the round"),
    "table": Msg("the table"),
    "stage": Msg("the stage"),
    "date": Msg("the date"),
    "judge": Msg("the host"),
    IGNORE: Msg("nothing that counts"),
}
_OF_A_GAME = ("result", "first_killed", "best_move", "date", "judge", "game", "table", "stage", IGNORE)

MEANINGS: Mapping[str, Mapping[str, Text]] = {
    "headings": FIELD_NAMES,
    "columns": FIELD_NAMES,
    "cells": {field: FIELD_NAMES[field] for field in _OF_A_GAME},
    "roles": ROLE_NAMES,
    "results": {
        **RESULT_NAMES,
        UNRATED: Msg("Unrated"),
        WON: Msg("This player won"),
        LOST: Msg("This player lost"),
    },
    "marks": {"yes": Msg("yes"), "no": Msg("no")},
}
"""Each table of the file, and what its entries may mean."""

_ADDRESSES = {"columns": re.compile(r"([A-Z]{1,2})"), "cells": re.compile(r"([A-Z]{1,2})(-?\d{1,2})")}


class Lesson(NamedTuple):
    kind: str
    subject: str
    """A heading, a word, a column's letter, or a cell such as C12, where row 1 is the game's first player."""
    meaning: str

    def in_words(self) -> Text:
        meaning = MEANINGS[self.kind][self.meaning]
        if self.kind in ("headings", "columns"):
            return Msg("Column “{column}” holds {what}.", column=self.subject, what=meaning)
        if self.kind == "cells":
            return Msg(
                "Cell {cell} holds {what}, counting a game's first player as row 1.",
                cell=self.subject,
                what=meaning,
            )
        return Msg("“{word}” means: {what}.", word=self.subject, what=meaning)


class Taught(NamedTuple):
    """A taught layout. Whatever it does not mention is read as usual."""

    lessons: tuple[Lesson, ...] = ()

    def plus(self, new: Lesson) -> "Taught":
        """The new lesson replaces any about the same subject, and any other place for the same fact."""

        def is_replaced(old: Lesson) -> bool:
            if (old.kind, as_typed(old.subject)) == (new.kind, as_typed(new.subject)):
                return True
            has_one_place = new.kind in _ADDRESSES and new.meaning != IGNORE
            is_a_seat = (new.kind, new.meaning) == ("cells", "best_move")
            return has_one_place and not is_a_seat and (old.kind, old.meaning) == (new.kind, new.meaning)

        return Taught((*(old for old in self.lessons if not is_replaced(old)), new))

    def without(self, kind: str, subject: str) -> "Taught":
        return Taught(tuple(each for each in self.lessons if (each.kind, each.subject) != (kind, subject)))

    def vocabulary(self) -> Vocabulary:
        return VOCABULARY._replace(taught=self._words("headings"))

    def columns(self) -> dict[int, str]:
        return {_column(each.subject): each.meaning for each in self.lessons if each.kind == "columns"}

    def cells(self) -> dict[tuple[int, int], str]:
        """By the rows down from a game's first player, and the column."""
        return {
            (int(found[2]) - 1, _column(found[1])): each.meaning
            for each in self.lessons
            if each.kind == "cells" and (found := _ADDRESSES["cells"].fullmatch(each.subject))
        }

    def word(self, kind: str, cell: str) -> str:
        """The canonical word that a cell was said to mean, or else the cell."""
        return self._words(kind).get(as_typed(cell), cell) if self.lessons else cell

    def _words(self, kind: str) -> dict[str, str]:
        return {as_typed(each.subject): each.meaning for each in self.lessons if each.kind == kind}

    def to_toml(self) -> str:
        tables = []
        for kind in MEANINGS:
            if lines := [f'{_key(each)} = "{each.meaning}"\n' for each in self.lessons if each.kind == kind]:
                tables.append(f"[{kind}]\n{''.join(lines)}")
        return "\n".join(tables)

    @classmethod
    def from_toml(cls, text: str, source: str = "") -> "Taught":
        """Raises RefusedError. `source` names the file in messages."""
        lessons = []
        for kind, table in parsed(source, text).content.items():
            if kind not in MEANINGS or not isinstance(table, dict):
                cause = Msg("A layout has no table [{name}].", name=kind)
                fix = suggest(
                    kind, MEANINGS.keys() - {kind}, Msg("Write one of: {names}.", names=list(MEANINGS))
                )
                raise refusal("bad_layout", cause, fix, place=Place(source))
            lessons += [_checked(Lesson(kind, key, str(value)), source) for key, value in table.items()]
        return cls(tuple(lessons))


UNTAUGHT = Taught()


def _checked(lesson: Lesson, source: str) -> Lesson:
    kind, subject, meaning = lesson
    place = Place(source, value=f"{subject} = {meaning}")
    if meaning not in MEANINGS[kind]:
        cause = Msg("Under [{name}], nothing can mean “{word}”.", name=kind, word=meaning)
        fix = suggest(meaning, MEANINGS[kind], Msg("Write one of: {names}.", names=list(MEANINGS[kind])))
        raise refusal("bad_layout", cause, fix, place=place)
    if kind in _ADDRESSES and not _ADDRESSES[kind].fullmatch(subject.upper()):
        cause = Msg("This is not the address of a column or a cell.")
        fix = Msg(
            "In Latin letters, write a column as C, and a cell as C12, with a game's first player in row 1."
        )
        raise refusal("bad_layout", cause, fix, place=place)
    return lesson._replace(subject=subject.upper()) if kind in _ADDRESSES else lesson


def _column(letters: str) -> int:
    last = ord(letters[-1]) - ord("A")
    return last + 26 * (_column(letters[:-1]) + 1) if letters[:-1] else last


def _key(lesson: Lesson) -> str:
    if lesson.kind in _ADDRESSES:
        return lesson.subject
    import json  # scoring a sheet should not wait for it

    # JSON escapes a string as TOML does, but for the character DEL.
    return json.dumps(lesson.subject, ensure_ascii=False).replace("\x7f", r"\u007f")
