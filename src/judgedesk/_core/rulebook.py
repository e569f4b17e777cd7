"""A rulebook, resolved: ours, with a club's changes and the event's settings laid over it."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from judgedesk._core import kinds
from judgedesk._core.i18n import LANGUAGES, Joined, Msg, Text, Wording
from judgedesk._core.kinds import Kind, spell_value
from judgedesk._core.problems import Place, Problem, RefusedError, suggest
from judgedesk._core.rulebook_layout import Layout
from judgedesk._core.rulefile import RuleFile, built_in_file
from judgedesk._core.season_names import SeasonNames
from judgedesk._core.surface import by_surface
from judgedesk._core.text import clipped

if TYPE_CHECKING:
    from judgedesk._core.season_rules import SeasonRules


class Default(NamedTuple):
    """What holds under a rulebook that was pinned before the setting existed, so it must change no result."""

    value: object
    """As it would be written in TOML."""
    clause: str
    """The clause to show it beside, which the older rulebook has too."""


class Setting(NamedTuple):
    kind: Kind
    meaning: Text
    default: Default | None = None
    """Needed by every setting that the first release did not have."""
    in_order: Sequence[str] = ()
    """The words that a form lets the organiser put in order."""
    offered: Sequence[str] = ()
    """The values of a form's drop-down, where the kind allows more."""


class RuleNames(NamedTuple):
    """The rules that a game's code cites. A rulebook's table [rules] gives the clause of each."""

    known: Sequence[str] = ()
    optional: Collection[str] = ()
    upgrade: Path | None = None
    """A rulebook that was pinned before rules had names has no such table, and takes this file's."""


class Schema(NamedTuple):
    """What a game's rulebooks may hold."""

    settings: Mapping[str, Setting]
    terms: Mapping[str, Kind]
    """The keys of a clause, beside its wording and settings."""
    rivals: Sequence[str] = ()
    """Terms that say one thing in different ways: a club that gives any of them replaces all of ours."""
    unsigned: Sequence[str] = ()
    """Terms that hold the size of a penalty, whatever its sign."""
    never_below: Sequence[tuple[str, str | int]] = ()
    """A setting, and the setting or figure below which it is probably a mistake."""
    value_names: Mapping[str, Text] = {}
    """What a page calls the words that a setting may hold."""
    rules: RuleNames = RuleNames()
    season: SeasonNames = SeasonNames()
    usual: str = ""
    """Where a game has several built-in rulebooks, the one that applies to a sheet that names none."""
    layout: Layout = Layout()

    def value_name(self, value: object) -> Text:
        typed = spell_value(value)
        words = [self.value_names.get(word) for word in typed.split(", ")]
        return Joined(" → ", *words) if all(words) else typed or "–"

    def name_of(self, key: str) -> Text:
        """A setting's key at the command line, and its label on a page."""
        if key not in self.settings:
            return key
        return by_surface(command=key, page=Msg("“{label}”", label=self.settings[key].meaning))

    def stated(self, settings: Mapping[str, object]) -> Text:
        """Settings with their values: by key at the command line, and by label on a page."""
        values = {
            key: by_surface(command=spell_value(value), page=self.value_name(value))
            for key, value in settings.items()
        }
        return Joined("; ", *(Joined("", self.name_of(key), " = ", value) for key, value in values.items()))


class Clause(NamedTuple):
    wording: Wording
    terms: dict[str, Any]
    source: str


class Rulebook(NamedTuple):
    name: str
    title: Text
    settings: dict[str, Any]
    clause_of: dict[str, str]
    """The clause beside which each setting stands."""
    citations: dict[str, str]
    """The clause under which each named rule stands."""
    clauses: dict[str, Clause]
    changed: dict[str, Any]
    """The settings that differ from the built-in rulebook."""
    files: Sequence[RuleFile]
    schema: Schema
    warnings: Sequence[Problem]
    """What is allowed, but is probably not what its author meant."""
    season: "SeasonRules | None" = None

    @property
    def own_files(self) -> Sequence[RuleFile]:
        """A club's, which follow the built-in ones."""
        return self.files[_built_in_count(self.files) :]

    @property
    def preset(self) -> str:
        """The name of the built-in rulebook that it is, or that it extends."""
        return str(self.files[_built_in_count(self.files) - 1].content.get("name", ""))

    def in_force(self) -> list[str]:
        """The settings that a reader needs: not those left empty, nor those that another turns off."""
        when = self.schema.layout.only_when
        return [
            name
            for name in self.schema.settings
            if spell_value(self.settings[name])
            and (name not in when or self.settings[when[name][0]] in when[name][1])
        ]


def _built_in_count(chain: Sequence[RuleFile]) -> int:
    return 1 + sum(file.is_built_in for file in chain[1:])


_TOP: Mapping[str, Kind] = {
    "extends": kinds.TEXT,
    "name": kinds.TEXT,
    "title": kinds.TABLE,
    "settings": kinds.TABLE,
    "clauses": kinds.TABLE,
    "rules": kinds.TABLE,
    "season": kinds.TABLE,
}
_WORDING: Mapping[str, Kind] = dict.fromkeys(LANGUAGES, kinds.TEXT)


def resolve(chain: Sequence[RuleFile], schema: Schema, settings: Mapping[str, object]) -> Rulebook:
    layers = _Layers(schema)
    layers.add(chain[0])
    if (upgrade := schema.rules.upgrade) and "rules" not in chain[0].content:
        layers.citations |= built_in_file(upgrade.stem, upgrade).content["rules"]
    for file in chain[1 : _built_in_count(chain)]:
        layers.add(file)
    ours = dict(layers.settings)
    unnamed = {*schema.rules.known} - {*schema.rules.optional, *layers.citations}
    for file in chain[_built_in_count(chain) :]:
        layers.add(file)
    layers.set(settings, "", "")
    for missing in [
        *sorted(schema.settings.keys() - ours.keys()),
        *(f"rules.{name}" for name in sorted(unnamed)),
    ]:
        cause = Msg("The rulebook does not give {key}.", key=missing)
        layers.faults.append(Problem("missing_setting", cause, place=Place(chain[0].source)))
    if layers.faults:
        raise RefusedError(*layers.faults)
    changed = {name: value for name, value in layers.settings.items() if value != ours[name]}
    warnings = [*layers.warnings, *layers.out_of_order()]
    return Rulebook(
        layers.name,
        layers.title,
        layers.settings,
        layers.clause_of,
        layers.citations,
        layers.clauses,
        changed,
        chain,
        schema,
        warnings,
        _season(chain, schema),
    )


def _season(chain: Sequence[RuleFile], schema: Schema) -> "SeasonRules | None":
    if not any("season" in file.content for file in chain):
        return None
    from judgedesk._core.season_rules import season_rules  # most rulebooks need no formulas loaded

    return season_rules(chain, schema.season)


def _rejoined(number: str, table: object) -> str:
    """The first number that TOML took for nested tables."""
    while isinstance(table, dict) and (part := next(filter(str.isdigit, table), "")):
        number, table = f"{number}.{part}", table[part]
    return clipped(number)


class _Layers:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self.name = ""
        self.title: Text = ""
        self.settings: dict[str, Any] = {}
        self.clause_of: dict[str, str] = {}
        self.citations: dict[str, str] = {}
        self.clauses: dict[str, Clause] = {}
        self.faults: list[Problem] = []
        self.warnings: list[Problem] = []
        for name, setting in schema.settings.items():
            if setting.default:
                self.settings[name] = setting.kind.read(setting.default.value)
                self.clause_of[name] = setting.default.clause

    def add(self, file: RuleFile) -> None:
        self.warnings += file.warnings
        top = self._checked(file.content, _TOP, file.source, "")
        self.name = top.get("name") or Path(file.source).name.removesuffix(".toml")
        title = self._checked(top.get("title", {}), _WORDING, file.source, "title.")
        is_nameless = self.name == "club" and not title  # as a desk names every club's file
        self.title = (
            Msg("The club's rules, based on {rulebook}", rulebook=self.title)
            if is_nameless
            else Wording(title)
        )
        tables = top.get("clauses", {})
        for number, table in self._checked(
            tables, dict.fromkeys(tables, kinds.TABLE), file.source, "clauses."
        ).items():
            self._add_clause(number, table, file.source)
        self.set(top.get("settings", {}), file.source, "settings.")
        clause = Kind(Msg("a clause of the rulebook, in quotes"), self._clause_number)
        named = dict.fromkeys(self._schema.rules.known, clause)
        self.citations |= self._checked(top.get("rules", {}), named, file.source, "rules.")

    def _clause_number(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.clauses:
            raise ValueError
        return value

    def set(self, given: Mapping[str, object], source: str, path: str) -> None:
        known = {name: setting.kind for name, setting in self._schema.settings.items()}
        self.settings |= self._checked(given, known, source, path)

    def out_of_order(self) -> list[Problem]:
        doubted: dict[str, Problem] = {}
        for key, floor in self._schema.never_below:
            least = self.settings[floor] if isinstance(floor, str) else floor
            if self.settings[key] < least:
                cause = Msg(
                    "This is unusual: {setting} is less than {other}.",
                    setting=self._quoted(key),
                    other=self._quoted(floor) if isinstance(floor, str) else floor,
                )
                fix = Msg("It counts as written, so correct it if it is a slip.")
                doubted.setdefault(key, Problem("odd_setting", cause, fix))
        return list(doubted.values())

    def _quoted(self, key: str) -> Text:
        return Joined("", self._schema.name_of(key), " (", self.settings[key], ")")

    def _add_clause(self, number: str, table: dict[str, Any], source: str) -> None:
        path = f'clauses."{number}".'
        if number.isdigit() and any(key.isdigit() for key in table):
            cause = Msg("TOML splits the number of a clause at its points: {key}.", key=f"clauses.{number}…")
            fix = Msg(
                'Put the number in quotes, as in [clauses."{clause}"].', clause=_rejoined(number, table)
            )
            self.faults.append(Problem("unquoted_clause", cause, fix, place=Place(source)))
            return
        known = {**_WORDING, "settings": kinds.TABLE, **self._schema.terms}
        terms = self._checked(table, known, source, path)
        if any("-" in spell_value(table.get(key, "")) for key in self._schema.unsigned):
            cause = Msg(
                "Clause {clause} has a negative amount. Its sign is ignored: it takes points away.",
                clause=number,
            )
            fix = Msg("If it is a penalty, remove the sign. To add points, write plus instead.")
            self.warnings.append(Problem("sign_ignored", cause, fix, place=Place(source)))
        settings = terms.pop("settings", {})
        self.set(settings, source, f"{path}settings.")
        self.clause_of |= dict.fromkeys(settings, number)
        texts = {lang: terms.pop(lang) for lang in LANGUAGES if lang in terms}
        before = self.clauses.get(number)
        if before is None and not texts:
            cause = Msg("Clause {clause} is not in the rulebook that this one extends.", clause=number)
            fix = Msg("Correct the number, or describe your new clause under en, uk or es.")
            self.faults.append(Problem("unknown_clause", cause, fix, place=Place(source)))
            return
        kept = dict(before.terms) if before else {}
        if terms.keys() & self._schema.rivals:
            kept = {key: value for key, value in kept.items() if key not in self._schema.rivals}
        wording = before.wording if before and not texts else Wording(texts)
        self.clauses[number] = Clause(wording, kept | terms, source)

    def _checked(
        self, given: Mapping[str, object], known: Mapping[str, Kind], source: str, path: str
    ) -> dict[str, Any]:
        values = {}
        for key, value in given.items():
            if key not in known:
                cause = Msg("{key} is not known.", key=path + clipped(key))
                self.faults.append(Problem("unknown_key", cause, self._hint(key, known), place=Place(source)))
                continue
            try:
                values[key] = known[key].read(value)
            except ValueError:
                # Someone who typed a file needs the key that they typed, on a page too.
                named = path + key if source else self._schema.name_of(key)
                cause = Msg("{key} cannot be “{value}”.", key=named, value=clipped(spell_value(value)))
                fix = Msg("It must be {kind}.", kind=known[key].expected)
                clause = self.clause_of.get(key, "")
                self.faults.append(Problem("bad_value", cause, fix, clause, Place(source)))
        return values

    def _hint(self, key: str, known: Mapping[str, Kind]) -> Text:
        if key in self._schema.settings:
            return Msg("Put it below a line that says [settings].")
        if known.keys() == self._schema.settings.keys():
            return suggest(key, known, by_surface(command=Msg("“judgedesk rules” lists the settings.")))
        return suggest(key, known, Msg("The keys allowed here are: {keys}.", keys=", ".join(known)))
