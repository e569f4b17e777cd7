import itertools
import string

import pytest

from judgedesk._core.i18n import Msg, speaking
from tools import messages

PLURAL_FORMS = {"uk": 3, "es": 2}


def blanks(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.fixture(scope="module")
def wanted():
    return {key for domain in messages.DOMAINS for key in messages.wanted(domain)}


@pytest.mark.parametrize("lang", messages.LANGUAGES)
def test_every_message_is_translated_with_the_same_blanks(lang, wanted):
    entries = [entry for each in messages.catalogues(lang).values() for entry in each if entry.translated()]
    assert set(map(messages.key_of, entries)) == wanted
    for entry in entries:
        english = blanks(entry.msgid) | blanks(entry.msgid_plural)
        forms = list(entry.msgstr_plural.values())
        assert len(forms) == (PLURAL_FORMS[lang] if entry.msgid_plural else 0), entry.msgid
        if forms:
            assert all(blanks(form) <= english and blanks(form) for form in forms[1:]), entry.msgid
            assert blanks(forms[-1]) == blanks(entry.msgid_plural), entry.msgid
            assert blanks(forms[0]) <= english, entry.msgid
        else:
            assert blanks(entry.msgstr) == english, entry.msgid


@pytest.mark.parametrize("lang", messages.LANGUAGES)
def test_no_count_falls_back_to_english(lang):
    plurals = [entry for each in messages.catalogues(lang).values() for entry in each if entry.msgid_plural]
    assert plurals
    with speaking(lang):
        for entry, count in itertools.product(plurals, (0, 1, 2, 5, 21)):
            values = {**dict.fromkeys(blanks(entry.msgid + entry.msgid_plural), "…"), "count": count}
            forms = {form.format_map(values) for form in entry.msgstr_plural.values()}
            assert str(Msg(entry.msgid, entry.msgid_plural, **values)) in forms
