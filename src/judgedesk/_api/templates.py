"""judgedesk.template"""

from judgedesk._api.outcome import operation
from judgedesk._api.rulebooks import clause_table
from judgedesk._api.sources import RulebookName, Settings, rulebook_for, title_of
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._games.registry import GAMES, vocabularies
from judgedesk._reports import formats
from judgedesk._reports.report import Column, Report, Table


def template(
    game: str, *, rulebook: RulebookName = None, settings: Settings = None, lang: str = "en"
) -> bytes:
    """An XLSX workbook for "mafia" or "swiss", with drop-downs, ready to fill in."""
    with operation(lang):
        if game not in vocabularies():
            cause = Msg("There is no game “{game}”.", game=game)
            raise refusal("unknown_game", cause, Msg("Write one of: {names}.", names=list(vocabularies())))
        owner, book = rulebook_for(GAMES[game], rulebook, settings)
        rules = owner.rules(book)
        form = owner.blank(rules)
        columns = [Column(Msg("Column"), is_text=True), Column(Msg("What to write"), is_text=True)]
        help_table = Table(
            Msg("Help"), columns, [[heading, form.hints[heading]] for heading in form.headings]
        )
        report = Report(
            title_of(book),
            data=dict,
            flat=list,
            tables=[help_table, clause_table(owner, book, rules, list(book.clauses))],
            notes=[Msg("Fill in the first sheet, save the file, and run: judgedesk score FILE")],
            form=lambda: form,
            form_first=True,
        )
        return formats.render(report, "xlsx")
