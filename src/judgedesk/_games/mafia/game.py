"""Mafia, as shared code sees it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._events.entries import Entries
from judgedesk._events.game import Game, Reading, Scored
from judgedesk._games.mafia.bonuses import EARNED_BY, Bonus
from judgedesk._games.mafia.record import Record
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.schema import IMAFIA, SCHEMA
from judgedesk._games.mafia.season_names import AWARD_NAMES
from judgedesk._games.mafia.sheet.vocabulary import VOCABULARY
from judgedesk._reports.report import Form
from judgedesk._sheets.grid import Sheet

if TYPE_CHECKING:
    from judgedesk._games.mafia.sheet.taught import Taught

_CONDITIONS: dict[str, Text] = {
    "lost": Msg("only if the team lost"),
    "won": Msg("only if the team won"),
    "not_won": Msg("unless the team won"),
    "always": "",
}
_GROWTH: dict[str, Text] = {
    "game": Msg("twice that for the second in a game, and so on"),
    "event": Msg("twice that for the second in an event, and so on"),
    "": "",
}
_PRESETS = (
    "blank",
    "imafia-club",
    "club-rating",
    "club-rating-sliding",
    "club-rating-auto",
    "club-rating-roles",
    "fiim",
    "fsm",
    "fsm-shares",
    "mafclub",
    "polemica",
    "american-league",
    "normalised",
)


def _bonus(bonus: Bonus) -> tuple[dict[str, Any], list[Text]]:
    terms = {
        "who": list(bonus.roles),
        "first_killed": bonus.first_killed,
        "plus": bonus.plus,
        "only_if": bonus.only_if,
        "earned_by": bonus.earned_by,
    }
    plus = Msg("Plus: {amounts}", amounts=bonus.amounts())
    summary = Joined("; ", plus, bonus.who(), _CONDITIONS[bonus.only_if], EARNED_BY[bonus.earned_by])
    return {"bonus": terms}, [Joined("", summary, ".")]


class Mafia(Game[Rules, Record]):
    """Every command loads both games, so the reader, the writer and the scoring are imported when used."""

    name = "mafia"
    vocabulary = VOCABULARY
    schema = SCHEMA
    awards = AWARD_NAMES
    rulebooks: Mapping[str, Path] = {
        name: IMAFIA.with_name(f"{name}.toml") for name in (IMAFIA.stem, *_PRESETS)
    }

    rules = staticmethod(Rules)

    def read(self, sheets: Sequence[Sheet], rules: Rules) -> Reading[Record]:
        from judgedesk._games.mafia.sheet.reader import read

        return read(sheets, rules)

    def finds_games(self, sheet: Sheet, taught: "Taught") -> bool:
        from judgedesk._games.mafia.sheet.heading_rows import holds_games

        return holds_games(sheet, taught)

    def read_taught(self, sheets: Sequence[Sheet], rules: Rules, taught: "Taught") -> Reading[Record]:
        from judgedesk._games.mafia.sheet.reader import read

        return read(sheets, rules, taught)

    def write(self, record: Record, rules: Rules) -> Form:
        from judgedesk._games.mafia.sheet.writer import write

        return write(record, rules)

    def blank(self, rules: Rules) -> Form:
        from judgedesk._games.mafia.sheet.writer import blank

        return blank(rules)

    def score(self, record: Record, rules: Rules) -> Scored:
        from judgedesk._games.mafia.scored import ScoredMafia

        return ScoredMafia(record, rules)

    def entries(self, record: Record) -> Entries:
        return record.entries

    def has_senior_approvals(self, rules: Rules) -> bool:
        needed = {
            rules.book.settings["waiver_approval"],
            *(each.approval for each in rules.offences.values()),
        }
        return "senior" in needed

    def describe(self, rules: Rules, clause: str) -> tuple[dict[str, Any], list[Text]]:
        from judgedesk._games.mafia.checks import approver_name

        if bonus := rules.bonuses.get(clause):
            return _bonus(bonus)
        offence = rules.offences.get(clause)
        if offence is None:
            withdrawn = rules.book.clauses[clause].terms.get("withdrawn")
            return ({"withdrawn": True}, [Msg("Withdrawn.")]) if withdrawn else ({}, [])
        exemptions = [each for each in rules.exemptions if each.stands_beside(clause)]
        terms = {
            "who": list(offence.roles),
            "first_killed": offence.first_killed,
            "minus": offence.minus,
            "grows": offence.grows or None,
            "range": offence.range,
            "choices": offence.choices,
            "default": offence.default,
            "only_if": offence.only_if,
            "approval": offence.approval,
            "optional": offence.optional,
            "discipline": offence.discipline,
            "exemptions": [each.clause for each in exemptions],
        }
        summary = Joined(
            "; ",
            Msg("Minus: {amounts}", amounts=offence.amounts()),
            _GROWTH[offence.grows],
            offence.default and Msg("{amount} by default", amount=offence.default),
            offence.who(),
            _CONDITIONS[offence.only_if],
            Msg("optional") if offence.optional else "",
            Msg("needs approval from {who}", who=approver_name(offence.approval))
            if offence.approval != "none"
            else "",
        )
        spared = [
            Msg("Exemption ({clause}): {text}", clause=each.clause, text=each.wording) for each in exemptions
        ]
        return {"penalty": terms}, [Joined("", summary, "."), *spared]
