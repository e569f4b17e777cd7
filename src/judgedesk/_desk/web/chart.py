"""A line chart in SVG, styled by chart.css. Its lines stretch with the page, and its text keeps its size."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from markupsafe import Markup

from judgedesk._core.i18n import Joined, Text, spell
from judgedesk._core.points import exactly, show

Value = Decimal | int | None

_COLOURS = 6
_MOST_STEPS = 5
_MOST_DOTS = 40
_LABELS_ON_A_PHONE = 36
"""In letters."""


class Line(NamedTuple):
    name: Text
    values: Sequence[Value]
    """One for each label. None is skipped."""


def line_chart(
    title: Text, labels: Sequence[Text], lines: Sequence[Line], *, from_zero: bool = True
) -> Markup:
    """Empty if there is nothing to draw. A screen reader hears each line's first and last value."""
    lines = [line for line in lines if any(value is not None for value in line.values)]
    values = [value for line in lines for value in line.values if value is not None] + [0] * from_zero
    if not lines:
        return Markup()
    with exactly():
        ticks = _ticks(Decimal(min(values)), Decimal(max(values)))
    low, high, last = float(ticks[0]), float(ticks[-1]), len(labels) - 1

    def x(at: int) -> str:
        return f"{100 * at / last:.2f}" if last else "50"

    def y(value: Decimal | int) -> str:
        return f"{100 * (high - float(value)) / (high - low):.2f}"

    # Only numbers of our own go into these unescaped.
    drawn = [
        f'<line x2="100%" y1="{y(tick)}%" y2="{y(tick)}%"/>'
        f'<text class="y" x="-8" y="{y(tick)}%">{show(tick)}</text>'
        for tick in ticks
    ]
    for at in _labelled(labels):
        side = "middle" if 0 < at < last or not last else "end" if at else "start"
        label = Markup.escape(spell(labels[at]))
        drawn.append(f'<text x="{x(at)}%" y="100%" dy="20" text-anchor="{side}">{label}</text>')
    for number, line in reversed(list(enumerate(lines))):
        spots = [(x(at), y(value)) for at, value in enumerate(line.values) if value is not None]
        dotted = spots if len(spots) * len(lines) <= _MOST_DOTS else spots[-1:]
        drawn += (
            f'<g class="c{number % _COLOURS}"><svg viewBox="0 0 100 100" preserveAspectRatio="none">',
            f'<polyline points="{" ".join(map(",".join, spots))}"/></svg>',
            *(f'<circle cx="{across}%" cy="{down}%" r="3"/>' for across, down in dotted),
            "</g>",
        )
    said = Joined(". ", title, *map(_in_words, lines))
    return Markup(
        '<figure class="chart"><figcaption>{}</figcaption><svg role="img" aria-label="{}">{}</svg>{}</figure>'
    ).format(spell(title), spell(said), Markup("".join(drawn)), _legend(lines) if len(lines) > 1 else "")


def _ticks(least: Decimal, most: Decimal) -> list[Decimal]:
    span = most - least or Decimal(1)
    steps = (Decimal(size).scaleb(span.adjusted() - 1) for size in (2, 5, 10, 20))
    step = next(step for step in steps if span <= step * _MOST_STEPS)
    first = least // step - (least % step < 0)
    last = max(most // step + (most % step > 0), first + 1)
    return [step * count for count in range(int(first), int(last) + 1)]


def _labelled(labels: Sequence[Text]) -> Iterator[int]:
    """The first, the last, and as many between them as fit."""
    last = len(labels) - 1
    room = max(_LABELS_ON_A_PHONE // (max(len(spell(labels[at])) for at in (0, last // 2, last)) + 2), 2)
    every = max(-(-last // (room - 1)), 1)
    yield from (at for at in range(0, last, every) if not at or last - at > every * 0.85)
    yield last


def _in_words(line: Line) -> Text:
    known = [value for value in line.values if value is not None]
    return Joined(": ", line.name, Joined(" → ", *known[:1], *known[1:][-1:]))


def _legend(lines: Sequence[Line]) -> Markup:
    key = Markup('<li><svg class="c{}" aria-hidden="true"><polyline points="0,5 28,5"/></svg>{}</li>')
    keys = (key.format(number % _COLOURS, spell(line.name)) for number, line in enumerate(lines))
    return Markup("<ul>{}</ul>").format(Markup().join(keys))
