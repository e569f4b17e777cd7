"""Options that several commands share."""

import csv
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from judgedesk._core.i18n import LANGUAGES, Msg
from judgedesk._core.problems import refusal
from judgedesk._reports.formats import FORMATS

if TYPE_CHECKING:  # it brings in the games, which “--version” should not wait for
    from judgedesk._api.sources import Source

F = TypeVar("F", bound=Callable[..., Any])


def subcommand(
    name: str, summary: Msg, in_full: Msg | None = None
) -> Callable[[Callable[..., Any]], click.Command]:
    return click.command(name, short_help=str(summary), help=str(in_full or summary))


def option(*names: str, says: Msg, **more: Any) -> Callable[[F], F]:
    return click.option(*names, help=str(says), **more)


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def language() -> Callable[[F], F]:
    says = Msg("The language of messages. By default, your system's.")
    return option("--lang", type=click.Choice(LANGUAGES, case_sensitive=False), expose_value=False, says=says)


def rulebook() -> Callable[[F], F]:
    return together(
        option("--rulebook", metavar="NAME|FILE", says=Msg("A built-in rulebook, or a club's TOML file.")),
        option(
            "--set",
            "settings",
            metavar="NAME=VALUE",
            multiple=True,
            callback=_settings,
            says=Msg("Change a rulebook's setting. May be repeated; “judgedesk rules” lists them."),
        ),
    )


def encoding() -> Callable[[F], F]:
    return option("--encoding", metavar="NAME", says=Msg("A text file's encoding, if it is misread."))


def sheet() -> Callable[[F], F]:
    says = Msg("Read only this sheet of a workbook.")
    return together(option("--sheet", metavar="NAME", says=says), encoding())


def layout() -> Callable[[F], F]:
    says = Msg("A TOML file that says what a mafia sheet's columns, cells and words mean.")
    return option("--layout", metavar="FILE", says=says)


def skip_invalid() -> Callable[[F], F]:
    says = Msg("Score the sound games, and name the others in warnings.")
    return option("--skip-invalid", is_flag=True, says=says)


def output_file(says: Msg) -> Callable[[F], F]:
    return option("--output", "-o", type=Path, metavar="FILE", says=says)


def seed() -> Callable[[F], F]:
    return option(
        "--seed", type=int, metavar="N", says=Msg("Repeat an earlier draw. By default, a fresh seed.")
    )


def force() -> Callable[[F], F]:
    return option("--force", is_flag=True, says=Msg("Replace the output file, even if it may hold results."))


def output() -> Callable[[F], F]:
    return together(
        option(
            "--format",
            "form",
            type=click.Choice(FORMATS, case_sensitive=False),
            says=Msg("By default a table, or what the output file's name suggests."),
        ),
        output_file(Msg("Write to this file instead of the screen.")),
        language(),
    )


def _settings(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for text in given:
        if "=" not in text:
            cause = Msg("--set {text} gives no value.", text=text)
            raise refusal("bad_setting", cause, Msg("Write it as in --set distance=10."))
    return {name.strip(): value for name, _, value in (text.partition("=") for text in given)}


def names_in(text: str) -> list[str]:
    """A name that holds a comma goes in quotes."""
    return [name for row in csv.reader(text.splitlines(), skipinitialspace=True) for name in row]


def source_of(file: str) -> "Source":
    return sys.stdin.buffer if file == "-" else file
