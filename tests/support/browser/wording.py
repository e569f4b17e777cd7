"""Finding text that is not in the page's language."""

import re
from functools import cache
from pathlib import Path

import polib

import judgedesk
from judgedesk._core.formula import RESERVED
from judgedesk._core.i18n import speaking
from judgedesk._core.kinds import spell_value
from judgedesk._core.season_names import RATING
from judgedesk._games.registry import GAMES, load_rulebook

_LATIN = re.compile(r"[A-Za-zÀ-ÿ]{2,}")
_CYRILLIC = re.compile(r"[А-яІіЇїЄєҐґ]+")
_SLOT = re.compile(r"\{\w*\}")
# Names that are the same in every language.
_UNIVERSAL = "judgedesk EN UK ES English Español iMafia Points Básico Facciones Gold Ci MVP CSV XLSX JSON"


def _entries(lang, but=""):
    paths = (Path(judgedesk.__file__).parent / "locale" / lang).rglob("*.po")
    return [entry for path in paths if path.stem != but for entry in polib.pofile(str(path))]


@cache
def _latin_in_ukrainian():
    """Such as QR, Tab and ID."""
    kept = " ".join(_SLOT.sub("", entry.msgstr) for entry in _entries("uk", but="judgedesk"))
    return set(_LATIN.findall(f"{kept} {_UNIVERSAL}"))


def _names_in_rulebooks(game):
    yield from (RATING, *game.schema.season.of_a_player(), *game.schema.season.of_an_event())
    yield from (name for names in game.schema.layout.formulas.values() for name in names)
    for preset in game.presets():
        season = game.built_in(preset.name).season
        yield from (preset.name, *(season.figures if season else ()))
        with speaking("uk"):  # a translated text names the programs and leagues that it came from
            translated = list(filter(_CYRILLIC.search, map(str, preset[1:])))
        yield from translated


@cache
def setting_words():
    """The names and values of settings, which are written as in a rulebook's file, and those of formulas."""
    words = {"extends", *RESERVED}
    for game in GAMES.values():
        words.update(_LATIN.findall(" ".join(_names_in_rulebooks(game))))
        for name, value in load_rulebook(game, None, {})[1].settings.items():
            with speaking("uk"):
                meaning = str(game.schema.settings[name].meaning)
            # A translated meaning may list the values to choose from.
            choices = meaning if _CYRILLIC.search(meaning) else ""
            words.update(_LATIN.findall(f"{name} {spell_value(value)} {choices}"))
    return words


@cache
def _english_messages():
    entries = _entries("es")
    spanish = {entry.msgstr for entry in entries}
    english = (
        ".*".join(map(re.escape, _SLOT.split(entry.msgid)))
        for entry in entries
        if entry.msgid not in spanish and _LATIN.search(_SLOT.sub("", entry.msgid))
    )
    return re.compile("|".join(english))


def foreign(texts, lang, data, allowed=frozenset()):
    """`data` is what people typed, which stays as it is."""
    typed = re.compile("|".join(map(re.escape, ["Українська", *sorted(data, key=len, reverse=True)])))
    texts = {re.sub(r"<iframe .*|http\S+", "", typed.sub("", text)).strip() for text in texts}
    if lang == "uk":
        return {word for text in texts for word in _LATIN.findall(text)} - _latin_in_ukrainian() - allowed
    found = {word for text in texts for word in _CYRILLIC.findall(text)}
    if lang == "es":
        found |= {text for text in texts - allowed if _english_messages().fullmatch(text)}
    return found
