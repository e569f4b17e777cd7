"""judgedesk deck"""

from judgedesk._api.outcome import Result, operation
from judgedesk._api.sources import RulebookName, Settings, Source, read_source, rulebook_for
from judgedesk._core import limits
from judgedesk._core.files import refuse_past
from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.decks.card_list import read_cards
from judgedesk._games.swiss.decks.typed import MOST_CARDS, read_deck, text_of_file
from judgedesk._games.swiss.decks.verdict import Verdict, by_id, faction_name, judge
from judgedesk._games.swiss.rules import rules_of
from judgedesk._reports.report import Column, Report, Table


def check_deck(
    source: Source,
    *,
    mode: str | None,
    faction: str | None,
    cards: Source | None,
    rulebook: RulebookName,
    settings: Settings,
    encoding: str | None,
    lang: str,
) -> "CheckedDeck":
    with operation(lang), limits.within(limits.LISTS):
        rules = rules_of(rulebook_for(GAMES["swiss"], rulebook, settings)[1])
        data, name = read_source(source)
        text, guessed = text_of_file(data, name, encoding)
        listed, of_the_list = ([], []) if cards is None else read_cards(*read_source(cards), encoding)
        deck = read_deck(text)
        if not text:
            cause = Msg("The file is empty.")
            raise refusal("empty_file", cause, Msg("Check that it is the right file."), place=Place(name))
        refuse_past(MOST_CARDS, len(deck.cards), Msg("Cards"), name)
        verdict = judge(deck, faction or "", mode or "", by_id(listed), rules)
        found = [each.at(each.place._replace(file=name)) for each in verdict.findings()]
        if verdict.fault:  # a doubtful reading may be what made the repeat
            raise RefusedError(*found[: 1 + len(deck.doubts)])
        return CheckedDeck(verdict, [*rules.book.warnings, *guessed, *of_the_list, *found], lang)


class CheckedDeck(Result):
    def __init__(self, verdict: Verdict, warnings: list[Problem], lang: str) -> None:
        super().__init__(warnings, lang)
        self._verdict = verdict

    def _report(self) -> Report:
        verdict = self._verdict
        data = {"cards": len(verdict.ids), **({"faction": verdict.faction} if verdict.faction else {})}
        columns = [Column(name) for name, _ in verdict.figures]
        faction = verdict.faction and Joined(": ", Msg("Faction"), faction_name(verdict.faction))
        return Report(
            Msg("The deck is in doubt") if verdict.warnings else Msg("Nothing is wrong with the list"),
            data=lambda: self._with_warnings(data),
            flat=lambda: [["id"], *([each] for each in verdict.ids)],
            tables=[Table("", columns, [[figure for _, figure in verdict.figures]])],
            notes=[note for note in (faction, verdict.unchecked) if note],
        )
