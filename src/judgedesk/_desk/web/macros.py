"""Files of macros are made once, and read the variables of whichever page is being drawn.

Jinja's `import … with context` makes them anew for each page, which was a fifth of a player's page.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import jinja2

_page: ContextVar[Mapping[str, Any]] = ContextVar("page")


@contextmanager
def drawing(variables: Mapping[str, Any]) -> Iterator[None]:
    token = _page.set(variables)
    try:
        yield
    finally:
        _page.reset(token)


class Context(jinja2.runtime.Context):
    """A page's own macros and its context refer to each other, and so would keep a whole event in memory.

    The collection that freed those events stopped the desk for half a second. So `render` empties them.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.parent.get("contexts", []).append(self)

    def resolve_or_missing(self, key: str) -> Any:
        if key in self.vars:
            return self.vars[key]
        return self.parent[key] if key in self.parent else _page.get({}).get(key, jinja2.utils.missing)
