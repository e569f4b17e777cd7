"""A message has one count that chooses its form, so a second count comes into it with its own noun."""

from judgedesk._core.i18n import Msg


def so_many_rounds(count: int) -> Msg:
    return Msg("{count} round", "{count} rounds", count=count)


def so_many_tables(count: int) -> Msg:
    return Msg("{count} table", "{count} tables", count=count)


def so_many_unchecked_decks(count: int) -> Msg:
    return Msg("{count} deck not checked", "{count} decks not checked", count=count)
