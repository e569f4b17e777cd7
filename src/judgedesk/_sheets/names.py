"""One player under several spellings."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping

from judgedesk._core import limits
from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Place, Problem
from judgedesk._core.text import harmless, plain
from judgedesk._sheets.delimited import unguarded
from judgedesk._sheets.words import DASHES, LOOK_ALIKES, is_blank

_INVISIBLE = str.maketrans(dict.fromkeys("\u00ad\u200b\u2060\ufeff"))
_PLAIN_WORDS = re.compile(r"[^\W_]+(?: [^\W_]+)*")
_APOSTROPHE = re.compile("[’‘ʼ`´′ʹ]")
_ALIKE = DASHES | LOOK_ALIKES
_SAME_SHAPE = str.maketrans("АВЕКМНОРСТУХІЇЅЈаеорсухіїѕј", "ABEKMHOPCTYXIÏSJaeopcyxiïsj")
_PUNCTUATION = re.compile(r"[ .,;:!?'’ʼ_*-]")
_LATIN = re.compile("[A-Za-z]")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|Н/Д|[A-ZА-ЯІ¡¿/0]+[!?])|=…")


def clean(cell: str) -> str:
    """A name without what the eye cannot see. Empty where the cell names nobody."""
    if _PLAIN_WORDS.fullmatch(cell) and unicodedata.is_normalized("NFC", cell):
        return cell
    if is_blank(cell):
        return ""
    text = " ".join(harmless(cell).translate(_INVISIBLE).split())
    return unicodedata.normalize("NFC", unguarded(text))


def name_fault(name: str) -> Problem | None:
    if not name:
        return Problem("no_player", Msg("The player's name is missing."), Msg("Type it in."))
    if len(name) > limits.NAME_LENGTH:
        cause = Msg(
            "The name is longer than the limit of {count} character.",
            "The name is longer than the limit of {count} characters.",
            count=limits.NAME_LENGTH,
        )
        return Problem("long_name", cause, Msg("Shorten it."))
    if name[:1] in "#=" and _SPREADSHEET_ERROR.fullmatch(name):
        return Problem("formula_error", Msg("A formula gave no name here."), Msg("Type it in."))
    return None


def key(name: str) -> str:
    """Equal for spellings that differ in case, in their apostrophe or in look-alike letters."""
    if name.isascii():
        return name.lower().replace("`", "'")
    folded = unicodedata.normalize("NFKC", _APOSTROPHE.sub("'", name)).casefold()
    is_latin = max(folded, default="") <= "ÿ"  # then no letter has a look-alike, and translating is slow
    return (folded if is_latin else folded.translate(_ALIKE)).replace("ï", "ї")


def are_one(first: str, second: str) -> bool:
    """Whether two clean spellings are read as one player."""
    return first == second or (key(first) == key(second) and len(_players([first, second])) == 1)


class Roster:
    """The players of a file. Each is shown in their commonest spelling."""

    def __init__(self, typed: Mapping[str, int], place: Place) -> None:
        """`typed` says how often each cell occurs."""
        cleaned = {cell: clean(cell) for cell in typed}
        faults = {name: fault for name in cleaned.values() if (fault := name_fault(name))}
        counts: dict[str, int] = defaultdict(int)
        for cell, name in cleaned.items():
            counts[name] += typed[cell]
        self.shown: dict[str, str] = {}
        self.warnings: list[Problem] = []
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for spelling in counts:
            if spelling not in faults:
                self._by_key[key(spelling)].append(spelling)
        for spellings in self._by_key.values():
            if len(spellings) == 1:
                self.shown[spellings[0]] = spellings[0]
                continue
            for same in _players(spellings):
                same.sort(key=lambda name: (-counts[name], _is_mixed(name), not name.istitle(), name))
                self.shown |= dict.fromkeys(same, same[0])
                if len(same) > 1:
                    cause = Msg("Read as one player, {player}: {spellings}.", player=same[0], spellings=same)
                    fix = Msg("If they are different people, give them different names.")
                    self.warnings.append(Problem("names_merged", cause, fix, place=place))
        self.warnings += _similar(self.shown.values(), place)
        self.by_cell: dict[str, str | Problem] = {
            cell: self.shown.get(name) or faults[name] for cell, name in cleaned.items()
        }

    @classmethod
    def of_distinct(cls, players: Iterable[str]) -> "Roster":
        """For players who are known to be different people, however alike their names."""
        roster = cls({}, Place())
        for player in players:
            roster.shown[player] = player
            roster._by_key[key(player)].append(player)
        return roster

    def find(self, typed: str) -> str | None:
        name = clean(typed)
        if name in self.shown:
            return self.shown[name]
        for same in _players([name, *self._by_key.get(key(name), ())]):
            if name in same and len(same) > 1:
                return self.shown[next(other for other in same if other != name)]
        return None


def _is_mixed(name: str) -> bool:
    return any(_LATIN.search(word) and _CYRILLIC.search(word) for word in name.split())


def _players(spellings: list[str]) -> list[list[str]]:
    """Tom and Том share a key, but nobody mistakes one for the other: they stay two players."""
    latin = [name for name in spellings if not _CYRILLIC.search(name)]
    cyrillic = [name for name in spellings if not _LATIN.search(name) and name not in latin]
    shapes = {name.translate(_SAME_SHAPE) for name in cyrillic}
    if not latin or not cyrillic or shapes.intersection(latin):
        return [spellings]
    for name in spellings:
        if name not in latin and name not in cyrillic:
            mostly_latin = len(_LATIN.findall(name)) > len(_CYRILLIC.findall(name))
            (latin if mostly_latin else cyrillic).append(name)
    return [latin, cyrillic]


def _similar(players: Iterable[str], place: Place) -> list[Problem]:
    """An accent or a full stop can make another name (Peña, Pena), but is more often a typing mistake."""
    alike = defaultdict(list)
    for player in set(players):
        alike[key(_PUNCTUATION.sub("", plain(player))) or player].append(player)
    fix = Msg("If they are one person, spell the name one way.")
    return [
        Problem(
            "similar_names",
            Msg(
                "Kept as different players, though the names are alike: {players}.",
                players=Joined(", ", *group),
            ),
            fix,
            place=place,
        )
        for group in sorted(sorted(group) for group in alike.values() if len(group) > 1)
    ]
