"""judgedesk link"""

from pathlib import Path

import click

from judgedesk._cli.desk import data_option, open_data
from judgedesk._cli.options import option, subcommand
from judgedesk._cli.output import say
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal


def build() -> click.Command:
    @subcommand(
        "link",
        Msg("Print a one-use link that resets a password."),
        Msg(
            "Print a one-use link with which the organiser NAME, by default the desk's owner, "
            "chooses a new password."
        ),
    )
    @click.argument("name", required=False)
    @option(
        "--public-url",
        default="http://localhost:8000",
        envvar="JUDGEDESK_PUBLIC_URL",
        metavar="URL",
        says=Msg("The desk's address, if not this computer's port 8000."),
    )
    @data_option()
    def command(name: str | None, public_url: str, data: Path | None) -> None:
        open_data(data)
        from django.contrib.auth.models import User

        from judgedesk._desk.storage import access

        users = list(User.objects.order_by("pk"))
        user = next((each for each in users if (each.username == name if name else each.is_superuser)), None)
        if name and user is None:
            fix = Msg("Write one of: {names}.", names=[each.username for each in users])
            raise refusal("unknown_user", Msg("There is no organiser “{name}”.", name=name), fix)
        say(
            Msg("For {name}:", name=user.username)
            if user
            else Msg("To create your account, open this link. It works once:")
        )
        print(public_url.rstrip("/") + access.account_link("password" if user else "owner", user))

    return command
