"""Whether a page fits its screen, is in its language and is accessible."""

import re
from itertools import product

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser.person import LAPTOP, PHONE
from tests.support.browser.wording import foreign, setting_words

LANGUAGES = ("uk", "es", "en")
LOOKS = list(product((PHONE, LAPTOP), ("light", "dark")))

_READ = """() => {
    for (const each of document.querySelectorAll("details")) each.open = true;
    const texts = [document.title], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode())  // a text area holds what someone typed
        if (!walker.currentNode.parentElement.closest("textarea")) texts.push(walker.currentNode.data);
    for (const name of ["aria-label", "placeholder", "title", "data-over", "data-withdraw"])
        for (const each of document.querySelectorAll(`[${name}]`)) texts.push(each.getAttribute(name));
    return [document.documentElement.lang, texts];
}"""
# Sifted in the page: a whole report is slow to carry out of it.
_VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 120)}`)"""
_OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def violations(page, scheme):
    """What axe-core finds serious."""
    page.emulate_media(color_scheme=scheme)
    page.evaluate(AXE_SCRIPT)
    return page.evaluate(_VIOLATIONS)


def faults_of(page, lang, data, audited):
    """Of the page as it stands, on a phone. `audited` is the one look in which axe-core runs, if any."""
    shown, texts = page.evaluate(_READ)
    allowed = setting_words() if re.search("/change_settings/|/rules/|/new/", page.url) else frozenset()
    faults = [f"not {lang}: {text}" for text in foreign(texts, lang, data, allowed)]
    faults += [f"marked as {shown}"] * (shown != lang)
    for screen in [PHONE, *[LAPTOP] * (LAPTOP in (audited or ()))]:
        if screen != page.viewport_size:
            page.set_viewport_size(screen)
        if excess := page.evaluate(_OVERFLOW):
            faults.append(f"{screen['width']}: scrolls sideways by {excess}")
    if audited:
        faults += (f"{audited}: {each}" for each in violations(page, audited[1]))
    return faults
