"""Adds the public Python names, flags and routes to tests/public.txt. It never removes a line."""

import inspect
import os
import re
import tempfile
from pathlib import Path

import click
from django.urls import URLResolver, get_resolver

import judgedesk
from judgedesk import _cli
from judgedesk._desk.api import openapi
from judgedesk._desk.server.startup import open_desk

SNAPSHOT = Path(__file__).resolve().parent.parent / "tests" / "public.txt"


def _parameters(name, function):
    given = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for at, each in enumerate(given):
        yield f"python {name}({each.name})"
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"python {name}({each.name}) at {at}"
        if each.default is not each.empty:
            yield f"python {name}({each.name}={each.default!r})"


def _python():
    for name in judgedesk.__all__:
        yield f"python {name}"
        value = getattr(judgedesk, name)
        if inspect.isfunction(value):
            yield from _parameters(name, value)
        for kind in value.__mro__ if inspect.isclass(value) else ():
            yield from _members(name, kind) if kind.__module__.startswith("judgedesk") else ()


def _members(name, kind):
    assigned = re.findall(r"^ +self\.(\w+)(?::.*?)? = ", inspect.getsource(kind), re.MULTILINE)
    for member in {*vars(kind), *inspect.get_annotations(kind), *assigned}:
        if not member.startswith("_"):
            yield f"python {name}.{member}"
            if inspect.isfunction(method := vars(kind).get(member)):
                yield from _parameters(f"{name}.{member}", method)


def _flags(command, name):
    yield f"command {name}"
    for each in command.params:
        is_option = isinstance(each, click.Option)
        for flag in [*each.opts, *each.secondary_opts] if is_option else [each.name.upper()]:
            yield f"command {name} {flag}"
        for choice in getattr(each.type, "choices", ()):
            yield f"command {name} {each.opts[0]} {choice}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in command.list_commands(context):
            yield from _flags(command.get_command(context, each), f"{name} {each}")


def _routes(patterns, before="/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, before + str(each.pattern))
        else:
            yield f"route {before}{each.pattern}"


def _api():
    document = openapi.document()
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield (call := f"api {method.upper()} {path}")
            yield from (
                f"{call} {each['name']}" for each in operation.get("parameters", ()) if each["in"] != "path"
            )
            if body := operation.get("requestBody"):
                name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
                yield from (f"{call} .{key}" for key in document["components"]["schemas"][name]["properties"])


def public():
    """Once a desk is open."""
    return {*_python(), *_flags(_cli._build(), "judgedesk"), *_routes(get_resolver().url_patterns), *_api()}


def promised():
    return set(SNAPSHOT.read_text("utf-8").splitlines())


if __name__ == "__main__":
    os.environ.pop("DATABASE_URL", None)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        open_desk(Path(scratch))
        SNAPSHOT.touch()
        now, before = public(), promised()
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(now | before)), "utf-8")
    print(f"{len(now - before)} added.", *(f"Missing: {line}" for line in sorted(before - now)), sep="\n")
