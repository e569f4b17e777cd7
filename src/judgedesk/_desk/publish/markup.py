"""Turning a live page into one that needs no desk and no script."""

import re
from collections.abc import Callable, Iterator

from markupsafe import Markup
from selectolax.lexbor import LexborHTMLParser, LexborNode

_LIVE = ",".join(
    (
        "script, template, form, button, .toasts, #following, #renewed, .settings-menu, [data-filter]",
        ".time:has([data-ends], [data-began]), [data-ends], section:has(> .copyable)",
        # “Tonight” and “3 days left” would soon be untrue.
        ".pill.today",
        # A browser refuses to preload a font from a disk.
        "link[rel=preload]",
        # A chat needs these as whole addresses, and nobody knows yet where the files will be.
        'meta[property="og:url"], meta[property^="og:image"], meta[name="twitter:card"]',
    )
)
_CHANGING = ("data-live", "data-now")
_LINKS = ("href", "src")
_IN_STYLES = re.compile(r'url\("?(?!"|data:)([^")]+)')


def _links(page: LexborHTMLParser) -> Iterator[tuple[LexborNode, str, str]]:
    for attribute in _LINKS:
        for node in page.css(f"[{attribute}]"):
            if not (link := node.attrs[attribute] or "#").startswith(("#", "data:")):
                yield node, attribute, link


def _remove(page: LexborHTMLParser, selector: str) -> None:
    for node in reversed(page.css(selector)):  # the inner ones first
        node.decompose(recursive=False)


def stilled(content: bytes, note: Markup) -> tuple[bytes, set[str]]:
    """The page with `note` at its foot and nothing that needs a desk, and its links."""
    page = LexborHTMLParser(content)
    _remove(page, _LIVE)
    for attribute in _CHANGING:
        for node in page.css(f"[{attribute}]"):
            del node.attrs[attribute]
    page.css("main")[0].insert_child(LexborHTMLParser(str(note)).css("p")[0])
    return (page.html or "").encode(), {link for _, _, link in _links(page)}


def relinked(content: bytes, new: Callable[[str], str | None]) -> bytes:
    """Of a link that has no `new` address, a name in a text stays, and a button or a line of its own goes."""
    page = LexborHTMLParser(content)
    for node, attribute, link in _links(page):
        if (address := new(link)) is None:
            node.attrs["data-gone"] = ""
        else:
            node.attrs[attribute] = address
    for node in page.css("[data-gone]"):
        line = node.parent
        if line and line.tag == "p" and line.text(strip=True) == node.text(strip=True):
            line.decompose(recursive=False)
    _remove(page, "[data-gone]:is(.button, :not(a), nav *, .sheet-of-links *)")
    for node in page.css("[data-gone]"):
        node.unwrap()
    return (page.html or "").encode()


def stilled_styles(content: bytes) -> tuple[bytes, set[str]]:
    """With no preloading, a browser would pass over an `optional` font."""
    styles = content.decode().replace("font-display: optional", "font-display: swap")
    return styles.encode(), set(_IN_STYLES.findall(styles))
