"""Brings the .po files up to date with the source: `uv run python tools/messages.py [BRANCH]`.

With a name, new messages go to a catalogue of that name and no other file changes, so that branches merge.
Without one, every catalogue is folded into the two that are released.
"""

import ast
import sys
from pathlib import Path

import jinja2
import polib

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "judgedesk"
# Not Babel's table, which gives Spanish a third form for millions. gettext shows English for a missing form.
PLURALS = {
    "uk": (
        3,
        "n % 10 == 1 && n % 100 != 11 ? 0 : "
        "n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 12 || n % 100 > 14) ? 1 : 2",
    ),
    "es": (2, "n != 1"),
}
LANGUAGES = tuple(PLURALS)
DOMAINS = ("judgedesk", "desk")
DESK_FOLDERS = {"_desk", "_clubs", "_events", "event", "archive"}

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
    "{value} is not in the range {range}.",
    "No such command {name!r}.",
    "No such option {name!r}.",
    "Option {name!r} does not take a value.",
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
)


def catalogue_path(lang, domain):
    return PACKAGE / "locale" / lang / "LC_MESSAGES" / f"{domain}.po"


def in_file(path):
    """Each (context, text, plural) that is given to Msg, or to _ in a template."""
    text = path.read_text("utf-8")
    if path.suffix == ".html":
        for call in jinja2.Environment().parse(text).find_all(jinja2.nodes.Call):
            if getattr(call.node, "name", "") == "_":
                yield (
                    next((each.value.value for each in call.kwargs if each.key == "context"), None),
                    call.args[0].value,
                    call.args[1].value if call.args[1:] else "",
                )
        return
    calls = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        if getattr(call.func, "id", "") == "Msg":
            context = next((each.value.value for each in call.keywords if each.arg == "context"), None)
            yield (
                context,
                ast.literal_eval(call.args[0]),
                ast.literal_eval(call.args[1]) if call.args[1:] else "",
            )


def wanted(domain):
    """The desk's catalogue holds the messages that only events and the desk use."""
    found = {"judgedesk": {}, "desk": {}}
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.html")]):
        home = "desk" if DESK_FOLDERS & {*path.relative_to(PACKAGE).parts} else "judgedesk"
        found[home] |= dict.fromkeys(in_file(path))
    if domain == "desk":
        return [key for key in found["desk"] if key not in found["judgedesk"]]
    return [*found[domain], *((None, text, "") if isinstance(text, str) else (None, *text) for text in CLICK)]


def blank(key, lang):
    context, text, plural = key
    forms = dict.fromkeys(range(PLURALS[lang][0]), "") if plural else {}
    return polib.POEntry(msgctxt=context, msgid=text, msgid_plural=plural, msgstr_plural=forms)


def catalogues(lang):
    folder = catalogue_path(lang, "").parent
    return {path.stem: polib.pofile(str(path), wrapwidth=0) for path in sorted(folder.glob("*.po"))}


def key_of(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def update(lang, keys, branch=None):
    """Returns what is left to translate."""
    found = catalogues(lang)
    known = {key_of(entry): entry for each in found.values() for entry in each if entry.translated()}
    if branch:
        elsewhere = {key_of(entry) for name, each in found.items() if name != branch for entry in each}
        new = [key for domain in DOMAINS for key in keys[domain] if key not in elsewhere]
        contents = {branch: new}
    else:
        contents = keys
        for name in found.keys() - DOMAINS:
            catalogue_path(lang, name).unlink()
            catalogue_path(lang, name).with_suffix(".mo").unlink(missing_ok=True)
    left = []
    for name, listed in contents.items():
        catalogue = polib.POFile(wrapwidth=0)
        like = found.get(name, found["desk"])
        catalogue.header, catalogue.metadata = like.header, like.metadata
        catalogue.metadata["Plural-Forms"] = "nplurals={}; plural={};".format(*PLURALS[lang])
        catalogue[:] = [known.get(key) or blank(key, lang) for key in listed]
        catalogue.save(str(catalogue_path(lang, name)))
        left += catalogue.untranslated_entries()
    return left


if __name__ == "__main__":
    in_source = {domain: wanted(domain) for domain in DOMAINS}
    for lang in LANGUAGES:
        print(f"{lang}: {len(update(lang, in_source, *sys.argv[1:2]))} to translate")
