"""The command line: a module per command."""

import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import click

from judgedesk._api.outcome import BadInputError, operation
from judgedesk._cli import options
from judgedesk._cli.language import chosen_language, click_speaking
from judgedesk._cli.output import print_faults
from judgedesk._core.i18n import Msg, speaking
from judgedesk._core.text import harmless
from judgedesk._version import __version__

_COMMANDS = (
    "demo",
    "start",
    "stop",
    "serve",
    "score",
    "series",
    "template",
    "rules",
    "pair",
    "deck",
    "seat",
    "replay",
    "import",
    "export",
    "publish",
    "backup",
    "restore",
    "check",
    "link",
)
_MODULES = {"import": "import_event"}
_BAD_INPUT = 2


class _Commands(click.Group):
    """Imports only the command that is run. Each is built anew, in the language of the moment."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(
            f"{__name__}.{_MODULES.get(cmd_name, cmd_name)}"
        ).build()
        return command


def _build() -> click.Command:
    @click.group(
        cls=_Commands,
        help=str(
            Msg("A tournament desk for sport mafia and the compensated Swiss: exact points, fair draws.")
        ),
        epilog=str(Msg("New here? “judgedesk demo” opens made-up events in your browser.")),
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    @click.version_option(__version__, prog_name="judgedesk", message="%(prog)s %(version)s")
    @options.language()
    def judgedesk() -> None:
        pass

    return judgedesk


def run(arguments: Sequence[str]) -> int:
    """Runs one command, and returns its exit status."""
    lang = chosen_language(arguments)
    with speaking(lang), click_speaking(lang):
        try:
            with operation(lang):
                status: int | None = _build().main(
                    list(arguments) or ["--help"], prog_name="judgedesk", standalone_mode=False
                )
        except BadInputError as error:
            print_faults(error)
            return _BAD_INPUT
        except click.ClickException as error:
            said = io.StringIO()
            error.show(said)
            click.echo("\n".join(map(harmless, said.getvalue().splitlines())), err=True)
            return _BAD_INPUT
        except click.Abort:
            return 130
    return status or 0


def main() -> NoReturn:
    if sys.stderr is None:  # Windows started it with no window
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows console's code page cannot hold Cyrillic
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.disable()  # a large sheet makes millions of objects and no cycles, and collecting among them is slow
    status = run(sys.argv[1:])
    gc.freeze()  # spares the interpreter a last walk through a large sheet
    sys.exit(status)
