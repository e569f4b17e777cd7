"""What a row above or below a protocol block says: “Гра 3”, “ПУ | 8”, “Перемога: | Місто”."""

from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._games.mafia.record import BEST_MOVE_SEATS, SEATS
from judgedesk._games.mafia.sheet.label_cells import (
    NEAR,
    TELLING,
    Label,
    fits,
    labels_in,
    mentions_first_kill,
)
from judgedesk._games.mafia.sheet.stages import stage_in
from judgedesk._games.mafia.sheet.vocabulary import RESULT_WORDS, ROLE_WORDS, UNRATED
from judgedesk._sheets import cells
from judgedesk._sheets.words import YES_NO, is_blank

_FAR = 4
"""A label's cell is never merged over more columns than this."""


class Labels(NamedTuple):
    found: list[Label]
    unread: list[str]
    """Cells that may be about the first killed, and were passed over."""


class _Group(NamedTuple):
    """A label, and the cells from it to the next one."""

    label: Label
    column: int
    after: list[tuple[int, str]]


def is_seat(cell: str) -> bool:
    return 1 <= (cells.whole_number(cell) or 0) <= SEATS


def read_labels(row: Sequence[str], width: int) -> Labels:
    """`width` is the block's. Labels often run on past it, but helper cells stand there too."""
    read = Labels([], [])
    if cells.number(next((cell for cell in row if cell.strip()), "")) is not None:
        return Labels(_after_a_number(row, width), [])
    groups = _groups(row, width, read.unread)
    for group in groups:
        for label in _valued(group, width, read.unread):
            if not label.is_beside:
                read.found.append(label._replace(value="") if is_blank(label.value) else label)
            elif label.field not in TELLING:
                if not groups[0].label.is_beside:  # the far end of a title
                    read.found.append(label._replace(is_beside=False))
            elif fits(label.field, label.value) and label.value != label.heading:
                read.found.append(label)
    return read


def _after_a_number(row: Sequence[str], width: int) -> list[Label]:
    """A row that begins with a number is a comment on a seat, unless a label and its value plainly follow."""
    return [
        label
        for group in _groups(row, width, [])
        if group.label.field in TELLING and not group.label.value and not group.label.is_beside
        for label in _valued(group, width, [])
        if fits(label.field, label.value) and label.gap <= NEAR
    ]


def read_stacked(row: Sequence[str], below: Sequence[str], width: int) -> list[Label]:
    """Labels with their values under them. Nothing, unless all that is under them fits."""
    groups = _groups(row, width, [])
    if not groups or any(each.after or each.label.value or each.label.is_beside for each in groups):
        return []
    starts = [each.column for each in groups]
    if any(map(str.strip, below[: starts[0]])):
        return []
    labels: list[Label] = []
    ends = [*starts[1:], max(width, starts[-1] + BEST_MOVE_SEATS)]
    for group, end in zip(groups, ends, strict=True):
        field, under = group.label.field, [cell.strip() for cell in below[group.column : end]]
        filled = [cell for cell in under if not is_blank(cell)]
        if any(map(labels_in, filled)) and not all(fits("result", cell) for cell in filled):
            return []
        may_be_a_name = field == "first_killed" and len(groups) > 1 and len(filled) == 1
        if field in TELLING and not may_be_a_name and not all(fits(field, cell) for cell in filled):
            return []
        after = [each for each in enumerate(under, start=group.column) if each[1]]
        labels += (each._replace(down=1) for each in _valued(group._replace(after=after), end, []))
    return labels if any(each.field in TELLING and fits(each.field, each.value) for each in labels) else []


def _groups(row: Sequence[str], width: int, unread: list[str]) -> list[_Group]:
    filled = [(column, cell.strip()) for column, cell in enumerate(row) if cell.strip()]
    groups: list[_Group] = []
    is_beside, previous = False, -_FAR
    for column, cell in filled:
        is_beside = is_beside or (column >= width and column - previous > NEAR)
        previous = column
        found = labels_in(cell)
        if found and not (groups and _is_value(groups[-1], column, cell)):
            groups += (_Group(label._replace(is_beside=is_beside), column, []) for label in found)
            continue
        if groups:
            groups[-1].after.append((column, cell))
        if not is_beside and mentions_first_kill(cell):
            unread.append(cell)
    return groups


def _is_value(group: _Group, column: int, cell: str) -> bool:
    """Whether a cell that could be a label itself is the value of the label before it."""
    label = group.label
    if label.field == "result":
        return fits("result", cell) and ":" not in cell and column - group.column <= _FAR
    if label.value or group.after:
        return False
    if label.field == "judge":  # a judge called Victoria must not be read as the Spanish for a win
        return cell[-1] != ":" and column == group.column + 1
    return label.field == "stage" and stage_in(cell) is not None


def _valued(group: _Group, width: int, unread: list[str]) -> list[Label]:
    """The label once for each value that it is given. More than one is a contradiction."""
    values = _values(group, width, unread)
    label = group.label._replace(gap=min(values, default=group.column) - group.column)
    if label.field == "result" and len(values) > 1:
        values = _ticked(values)
    elif label.field == "best_move":
        # Beside the seats, a formula leaves a zero or the move's points.
        seats = {
            at: _whole(each) for at, each in values.items() if not is_blank(each) and not _is_points(each)
        }
        if seats:
            return [label._replace(value=" ".join(seats.values()), columns=tuple(seats))]
        values = dict(list(values.items())[:1])
    given = [label._replace(value=value, columns=(column,)) for column, value in values.items()]
    return given or [label._replace(value="")]


def _values(group: _Group, width: int, unread: list[str]) -> dict[int, str]:
    """The cells after a label that belong to it, by column."""
    field, last = group.label.field, group.column
    found = {last: group.label.value} if group.label.value else {}
    steps = [1]
    has_caption = False  # what follows other words belongs to them
    for column, cell in group.after:
        step, values = column - last, list(found.values())
        # After the first value, only merged cells leave gaps, and they are evenly spaced.
        is_open = field == "result" or len(values) < 2
        is_past_edge = column >= width and step > (NEAR if is_open else steps[-1])
        if is_past_edge or _is_too_far(field, values, cell, step, steps[-1]):
            wanted = {"best_move": BEST_MOVE_SEATS, "first_killed": 1}.get(field, 0)
            is_near = not has_caption and (step <= _FAR or column < width)
            if is_near and is_seat(cell) and len(" ".join(values).split()) < wanted:
                unread.append(cell)
            break
        is_own = not has_caption or (field == "result" and fits(field, cell))
        if values and not (is_own and _continues(field, values, cell, step, is_inside=column < width)):
            if step == 1 and field == "best_move" and _lacks_seats(values) and not _is_points(cell):
                unread.append(cell)
            has_caption = has_caption or any(map(str.isalpha, cell))
            continue
        found[column] = cell
        steps.append(step)
        last = column
    return found


def _is_too_far(field: str, values: list[str], cell: str, step: int, step_before: int) -> bool:
    """A label may be merged over a few columns. Beyond them stand helper cells, and not its value."""
    if values:
        return field == "best_move" and step > max(NEAR, step_before)
    if step <= NEAR:
        return False
    if field == "result":
        return step > _FAR and (not fits(field, cell) or ROLE_WORDS.meaning(cell) is not None)
    if field in TELLING:
        return step > _FAR or (field == "best_move" and not any(map(str.isdigit, cell)))
    return field == "judge"


def _is_points(cell: str) -> bool:
    amount = cells.number(cell)
    return amount is not None and 0 <= amount < 1


def _continues(field: str, values: list[str], cell: str, step: int, *, is_inside: bool) -> bool:
    is_next = step == 1
    if field == "result":
        is_tally = is_next and cell.isdigit()
        return fits(field, cell) or (step <= NEAR and YES_NO.meaning(cell) is not None) or is_tally
    if field == "first_killed":
        return is_next and is_seat(cell) and is_seat(values[0])
    if field != "best_move":
        return False
    if is_blank(cell) or (is_next and is_inside and _lacks_seats(values)):
        return True
    return is_seat(cell) and (is_next or _lacks_seats(values))


def _lacks_seats(values: list[str]) -> bool:
    named = [word for each in values for word in _whole(each).replace(",", " ").split() if is_seat(word)]
    return len(named) < BEST_MOVE_SEATS


def _whole(cell: str) -> str:
    """Some programs write 8 as 8.0."""
    return str(cells.whole_number(cell)) if is_seat(cell) else cell


def _ticked(values: dict[int, str]) -> dict[int, str]:
    """Of “Місто | FALSE | Мафія | TRUE”, the one that is ticked. All of them, where that is unclear."""
    ticks = {at: tick for at, each in values.items() if (tick := YES_NO.meaning(each)) is not None}
    words = {at: each for at, each in values.items() if at not in ticks and not each.isdigit()}
    if len(words) == 1 and (last := values[max(values)]).isdigit():
        (word,) = words.values()  # with a helper's number, or the tally “Перемога міста | 5”
        return {} if " " in word and labels_in(word) and int(last) != 1 else words
    if not ticks or not words:
        return words or values
    if min(values) in ticks:  # the boxes stand before their words
        side = min(ticks) - min(words)
    elif max(values) in ticks:
        side = max(ticks) - max(words)
    else:
        return words
    if len(words) == 1 and abs(side) > 1:
        return words
    boxes = {at: ticks.get(at + side) for at in words}
    # A box that is not ticked says FALSE, but a cross that was not written leaves an empty cell.
    is_by_hand = (
        abs(side) == 1
        and all(tick and len(values[at]) == 1 and not values[at].isdigit() for at, tick in ticks.items())
        and len(set(map(RESULT_WORDS.meaning, words.values()))) == len(words)
    )
    if all(box is not None or (is_by_hand and at + side not in values) for at, box in boxes.items()):
        return {at: word for at, word in words.items() if boxes[at]}
    # A box for “unrated” alone may stand beside a written result.
    return {
        at: word
        for at, word in words.items()
        if boxes[at] is not False or RESULT_WORDS.meaning(word) != UNRATED
    }
