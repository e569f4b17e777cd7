"""judgedesk serve"""

import re
from contextlib import nullcontext
from pathlib import Path

import click

from judgedesk._cli.desk import address_options, data_option, open_data
from judgedesk._cli.options import option, subcommand
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal


def build() -> click.Command:
    @subcommand(
        "serve",
        Msg("Start the desk, to run events in the browser."),
        Msg(
            "Start the desk. It needs no internet. Its data is in SQLite, "
            "or in PostgreSQL if DATABASE_URL is set."
        ),
    )
    @address_options()
    @option(
        "--workers",
        type=click.IntRange(1, 64),
        default=1,
        metavar="N",
        says=Msg("Processes. One is enough for a venue."),
    )
    @option(
        "--public-url",
        default="",
        envvar="JUDGEDESK_PUBLIC_URL",
        metavar="URL",
        says=Msg("On a server: the address by which people reach the desk."),
    )
    @data_option()
    def command(host: str, port: int, workers: int, public_url: str, data: Path | None) -> None:
        from judgedesk._desk.server import running, startup
        from judgedesk._desk.server.presence import Presence

        public_url = public_url.rstrip("/").lower()
        if public_url and not re.fullmatch(r"https?://[a-z0-9.-]+(:\d+)?", public_url):
            cause = Msg("{key} cannot be “{value}”.", key="--public-url", value=public_url)
            raise refusal("bad_value", cause, Msg("Write it as in https://desk.example.org, with no path."))
        with running.listen(host, port) as listener:
            folder = open_data(data, create=True, public_url=public_url, listener=listener)
            from django.contrib.auth.models import User

            from judgedesk._desk.server.attendant import attending
            from judgedesk._desk.storage import access

            startup.get_ready_to_serve(folder)
            entry = Msg("On this computer, open:"), "/"
            if not User.objects.filter(is_superuser=True).exists():
                entry = (
                    Msg("To create your account, open this link. It works once:"),
                    access.account_link("owner"),
                )
            print(Msg("Data and backups are in {folder}", folder=folder))
            is_hosted = public_url or workers > 1
            with nullcontext() if is_hosted else attending(Presence(folder), listener):
                running.serve(listener, workers=workers, public_url=public_url, entry=entry)

    return command
