"""Brings the .po files up to date with the source: `uv run python tools/messages.py`."""

import ast
from pathlib import Path

import polib

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "judgedesk"
LANGUAGES = ("uk", "es")

# click looks these up in our catalogue. The plural ones are (singular, plural).
CLICK = (
    "Usage:",
    "Options",
    "Commands",
    "Show this message and exit.",
    "Show the version and exit.",
    "required",
    "Try '{command} {option}' for help.",
    "Error: {message}",
    "Missing command.",
    "Missing argument",
    "Missing option",
    "Choose from:\n\t{choices}",
    "Invalid value for {param_hint}: {message}",
    "{value!r} is not a valid {number_type}.",
    "No such command {name!r}.",
    "No such option {name!r}.",
    "Option {name!r} does not take a value.",
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
)


def catalogue_path(lang):
    return PACKAGE / "locale" / lang / "LC_MESSAGES" / "judgedesk.po"


def in_source():
    """Each (context, text) that is given to Msg."""
    for path in sorted(PACKAGE.rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
            if getattr(call.func, "id", "") == "Msg":
                context = next((each.value.value for each in call.keywords if each.arg == "context"), None)
                yield context, ast.literal_eval(call.args[0])


def wanted():
    entries = [polib.POEntry(msgctxt=context, msgid=text) for context, text in dict.fromkeys(in_source())]
    for text in CLICK:
        if isinstance(text, str):
            entries.append(polib.POEntry(msgid=text))
        else:
            entries.append(polib.POEntry(msgid=text[0], msgid_plural=text[1], msgstr_plural={0: "", 1: ""}))
    return entries


def update(lang):
    catalogue = polib.pofile(str(catalogue_path(lang)), wrapwidth=0)
    known = {(entry.msgctxt, entry.msgid): entry for entry in catalogue}
    catalogue[:] = [known.get((entry.msgctxt, entry.msgid), entry) for entry in wanted()]
    catalogue.save()
    return catalogue.untranslated_entries()


if __name__ == "__main__":
    for lang in LANGUAGES:
        print(f"{catalogue_path(lang)}: {len(update(lang))} to translate")
