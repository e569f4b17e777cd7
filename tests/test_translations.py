import string

import polib
import pytest

from tools import messages


def blanks(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("lang", messages.LANGUAGES)
@pytest.mark.parametrize("domain", messages.DOMAINS)
def test_every_message_is_translated_with_the_same_blanks(lang, domain):
    catalogue = polib.pofile(str(messages.catalogue_path(lang, domain)))
    assert {(each.msgctxt, each.msgid) for each in catalogue} == {
        (each.msgctxt, each.msgid) for each in messages.wanted(domain)
    }
    assert catalogue.untranslated_entries() == catalogue.fuzzy_entries() == []
    for entry in catalogue:
        translated = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert list(map(blanks, translated)) == list(
            map(blanks, filter(None, [entry.msgid, entry.msgid_plural]))
        )
