"""What is saved beside a sheet's results. `_sheets/saved.py` reads it back."""

from collections.abc import Sequence
from decimal import Decimal

from judgedesk._core.kinds import spell_value
from judgedesk._reports.report import Cell, Form
from judgedesk._sheets import saved


def rules_saved(form: Form) -> dict[str, Cell]:
    def cell(value: object) -> Cell:
        if isinstance(value, tuple):  # in brackets, an empty list is not an empty cell, nor [0.25] a date
            return f"[{spell_value(value)}]"
        return value if isinstance(value, Decimal | int) else spell_value(value) or "–"

    rules = {saved.SETTING + name: cell(value) for name, value in form.book.changed.items()}
    if form.book.schema.usual not in ("", form.book.preset):
        rules[saved.PRESET] = form.book.preset
    if form.planned:
        rules[saved.PLANNED] = form.planned
    return rules | ({saved.RULEBOOK: form.book.name} if form.book.own_files else {})


def _player_columns(form: Form) -> list[int]:
    return [at for at, heading in enumerate(form.headings) if heading.startswith("player")]


def marks_saved(form: Form) -> dict[str, Cell]:
    present = {row[at] for at in _player_columns(form) for row in form.rows} if form.marks else set()
    return {
        saved.mark_name(kind, player): value
        for kind, marked in form.marks.items()
        for player, value in marked.items()
        if player in present
    }


def rows_with_saved(form: Form) -> list[Sequence[Cell]]:
    """A CSV's rows, each with what is saved, so that sorting or deleting some of them loses nothing."""
    rules = rules_saved(form)
    marks = [(kind, at) for kind, marked in form.marks.items() if marked for at in _player_columns(form)]
    headings = [*form.headings, *rules, *(saved.mark_name(kind, form.headings[at]) for kind, at in marks)]
    rows = (
        [*row, *rules.values(), *(form.marks[kind].get(str(row[at])) for kind, at in marks)]
        for row in form.rows
    )
    return [headings, *rows]
