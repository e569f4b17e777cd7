import string

import pytest

from tools import messages


def blanks(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.fixture(scope="module")
def wanted():
    return {messages.key_of(entry) for domain in messages.DOMAINS for entry in messages.wanted(domain)}


@pytest.mark.parametrize("lang", messages.LANGUAGES)
def test_every_message_is_translated_with_the_same_blanks(lang, wanted):
    entries = [entry for each in messages.catalogues(lang).values() for entry in each if entry.translated()]
    assert set(map(messages.key_of, entries)) == wanted
    for entry in entries:
        translated = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert list(map(blanks, translated)) == list(
            map(blanks, filter(None, [entry.msgid, entry.msgid_plural]))
        )
