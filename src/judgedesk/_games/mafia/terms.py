"""What a penalty and a bonus share: whom the clause covers, after which results, and a set amount."""

import re
from decimal import Decimal

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.rulebook import Clause, Rulebook
from judgedesk._games.mafia.record import DRAW, LOST, ROLE_NAMES, ROLES, TEAM, WON

Amount = Decimal | dict[str, Decimal]
"""One figure, or one each for won and lost, or one for each role."""

_COUNTS_WHEN = {"lost": {LOST}, "won": {WON}, "not_won": {LOST, DRAW}, "always": {LOST, DRAW, WON}}


class Terms:
    def __init__(self, number: str, clause: Clause, book: Rulebook) -> None:
        terms = clause.terms
        who = terms.get("who", ("anyone",))
        condition = terms.get("only_if", "always")
        self.number = number
        self.wording = clause.wording
        self.roles = tuple(role for role in ROLES if {"anyone", role, TEAM[role]} & set(who))
        self.first_killed: bool = terms.get("first_killed", False)
        self.only_if: str = book.settings.get(condition, condition)

    def covers(self, role: str, *, first_killed: bool) -> bool:
        return role in self.roles and (first_killed or not self.first_killed)

    def counts(self, outcome: str) -> bool:
        return outcome in _COUNTS_WHEN[self.only_if]

    def why_lapsed(self) -> Msg:
        if self.only_if == WON:
            return Msg("lapsed, as the team did not win")
        return Msg("lapsed, as the team did not lose")

    def who(self) -> Text:
        teams = {ROLES: Msg("anyone"), ROLES[:2]: Msg("a red player"), ROLES[2:]: Msg("a black player")}
        roles = teams.get(self.roles) or Joined(", ", *(ROLE_NAMES[role] for role in self.roles))
        return Msg("{role}, killed first", role=roles) if self.first_killed else roles

    @staticmethod
    def figure(amount: Amount, role: str, outcome: str) -> Decimal:
        if not isinstance(amount, dict):
            return amount
        if WON in amount:  # Reading: a draw takes the smaller amount
            return amount.get(outcome, min(amount.values()))
        return amount[role]

    def shared_flaw(self, amount: Amount | None) -> Msg | None:
        if not re.fullmatch(r"\d+(\.\d+)+|[^\W\d]\w*(\.\w+)*", self.number):
            return Msg("Give it a number such as 7.1, or a name of one word.")
        if isinstance(amount, dict) and WON not in amount and not amount.keys() >= set(self.roles):
            return Msg("Give an amount for each role that it covers.")
        return None


def amounts_in_words(amount: Amount) -> Text:
    if not isinstance(amount, dict):
        return Joined("", amount)
    if WON in amount:
        return Msg("won {won}, lost {lost}", won=amount[WON], lost=amount[LOST])
    return Joined(", ", *(Joined(" ", ROLE_NAMES[role], size) for role, size in amount.items()))
