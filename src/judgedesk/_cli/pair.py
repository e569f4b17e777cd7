"""judgedesk pair"""

import sys
from pathlib import Path
from typing import Any

import click

from judgedesk._api.pairing import check_pairing, pair
from judgedesk._cli import options
from judgedesk._cli.options import names_in, option, source_of, subcommand
from judgedesk._cli.output import Destination, print_warnings, say
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import refusal


def _stated(byes: tuple[str, ...]) -> dict[str, str]:
    stated: dict[str, str] = {}
    for text in byes:
        name, _, points = text.rpartition("=")
        if not name or stated.setdefault(name, points) != points:
            cause = Msg("--bye {text} must give one player one number of points.", text=text)
            raise refusal("bad_bye", cause, Msg("Write it as in: {example}.", example="--bye Ana=1"))
    return stated


def build() -> click.Command:
    @subcommand(
        "pair",
        Msg("Pair the next Swiss round."),
        Msg(
            "Pair the next Swiss round from the sheet RESULTS, or round 1 from --players alone. "
            "--format csv prints rows to append to the sheet."
        ),
    )
    @click.argument("results", required=False)
    @option(
        "--players",
        metavar="FILE",
        says=Msg("The active players, a name a line. By default, all who were not expelled."),
    )
    @option(
        "--drop",
        metavar="NAME",
        multiple=True,
        says=Msg("Leave a player out of this round. May be repeated."),
    )
    @option(
        "--bye",
        "byes",
        metavar="NAME=POINTS",
        multiple=True,
        says=Msg("A player sits this round out, for so many points. May be repeated."),
    )
    @option(
        "--apart",
        metavar="A,B",
        multiple=True,
        says=Msg("Players who meet only if no round is otherwise possible. May be repeated."),
    )
    @option("--apart-rounds", type=int, metavar="N", says=Msg("--apart holds only up to this round."))
    @option(
        "--rounds",
        type=int,
        metavar="N",
        says=Msg("The rounds planned. By default, what the rulebook gives for the field."),
    )
    @options.seed()
    @option(
        "--explain",
        is_flag=True,
        says=Msg("Say why players meet others on different points, and who has the bye."),
    )
    @option(
        "--check", is_flag=True, says=Msg("Do not pair: judge the sheet's last round against the optimum.")
    )
    @option("--round", "number", type=int, metavar="N", says=Msg("With --check: judge this round instead."))
    @options.rulebook()
    @options.sheet()
    @options.force()
    @options.output()
    def command(
        results: str | None,
        players: str | None,
        drop: tuple[str, ...],
        byes: tuple[str, ...],
        apart: tuple[str, ...],
        seed: int | None,
        explain: bool,
        check: bool,
        number: int | None,
        force: bool,
        form: str | None,
        output: Path | None,
        **shared: Any,
    ) -> None:
        destination = Destination(form, output, inputs=(results, players, shared["rulebook"]), keep=not force)
        shared["apart"] = list(map(names_in, apart))
        if check and results is not None and not (players or drop or byes):
            destination.deliver(check_pairing(source_of(results), round=number, lang=language(), **shared))
            return
        if check or number is not None:
            cause = Msg("--check takes the players from the sheet, and --round goes only with --check.")
            raise refusal(
                "bad_options", cause, Msg("Run it as in: judgedesk pair results.csv --check --round 3")
            )
        pairing = pair(
            None if results is None else source_of(results),
            players=None if players is None else source_of(players),
            drop=drop,
            byes=_stated(byes),
            seed=seed,
            explain=explain,
            lang=language(),
            **shared,
        )
        on_stream = destination.form == "csv" and destination.path is None
        if on_stream and (rows := pairing._appendix(on_screen=sys.stdout.isatty())):
            destination.write(rows)
            print_warnings(pairing.warnings)
        else:
            destination.deliver(pairing)
        if destination.form in ("csv", "xlsx"):
            say(Msg("To draw the same round again, add --seed {seed}.", seed=pairing.seed))

    return command
