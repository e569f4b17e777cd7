"""What the desk's commands share. Django is imported only once one of them runs."""

import socket
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from judgedesk._api.outcome import Problem
from judgedesk._cli import options
from judgedesk._cli.options import F, option, together
from judgedesk._cli.output import print_warnings
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import refusal, suggest

if TYPE_CHECKING:
    from judgedesk._desk.clubs.models import Club
    from judgedesk._desk.models import StoredEvent


def data_option() -> Callable[[F], F]:
    says = Msg("The desk's data folder. By default, one in your user's folder.")
    return together(option("--data", type=Path, metavar="DIR", says=says), options.language())


def host_option() -> Callable[[F], F]:
    says = Msg("The address to listen on. By default all, so that phones can connect.")
    return option("--host", default="0.0.0.0", metavar="H", says=says)


def address_options() -> Callable[[F], F]:
    return together(
        host_option(),
        option(
            "--port",
            type=click.IntRange(0, 65535),
            default=8000,
            metavar="P",
            says=Msg("The port. By default 8000."),
        ),
    )


def open_data(
    data: Path | None, *, create: bool = False, public_url: str = "", listener: socket.socket | None = None
) -> Path:
    from judgedesk._desk.server import startup

    folder = startup.data_folder(data)
    on_lan = listener is not None and listener.getsockname()[0] in ("0.0.0.0", "::")
    warnings = startup.open_desk(folder, public_url=public_url, on_lan=on_lan, create=create)
    print_warnings(Problem(each, language()) for each in warnings)
    if command := click.get_current_context(silent=True):
        # The disk may fill, or the database go away, at any later point of the command.
        command.with_resource(startup.storage_errors(folder, only_known=True))
    return folder


def stored_event(slug: str) -> "StoredEvent":
    from judgedesk._desk.models import StoredEvent
    from judgedesk._desk.storage import store

    if found := slug.isascii() and slug.isprintable() and store.find(slug):
        return found
    slugs = list(StoredEvent.objects.values_list("slug", flat=True))
    fix = suggest(slug, slugs, Msg("Write one of: {names}.", names=slugs) if slugs else "")
    raise refusal("unknown_event", Msg("There is no event “{slug}”.", slug=slug), fix)


def stored_club(slug: str) -> "Club":
    from judgedesk._desk.clubs import reading
    from judgedesk._desk.clubs.models import Club

    if found := slug.isascii() and slug.isprintable() and reading.find(slug):
        return found
    slugs = list(Club.objects.values_list("slug", flat=True))
    fix = suggest(slug, slugs, Msg("Write one of: {names}.", names=slugs) if slugs else "")
    raise refusal("unknown_club", Msg("There is no club “{slug}”.", slug=slug), fix)
