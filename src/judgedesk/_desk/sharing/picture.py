"""A card as a PNG: a page of its tables for a chat, or its podium for a link preview."""

import io

from PIL import Image, ImageDraw

from judgedesk._desk.sharing.card import Section, Wording
from judgedesk._desk.sharing.lettering import Type

PREVIEW_SIZE = (1200, 630)
# The pages' own colours, from `10-tokens.css`.
_GROUND, _INK, _SOFT, _STRIPE = "#14161c", "#16181f", "#5b5d66", "#f4f2ed"
_PALE, _GOLD = "#cdd2da", "#f5c542"
_MEDALS = {"1": _GOLD, "2": _PALE, "3": "#e2a672"}

_WIDTH, _MARGIN, _ROW, _DIVIDER, _GAP = 1080, 56, 56, 44, 40
_TITLE, _ABOUT, _NOTE = Type(54, "#fff", bold=True), Type(30, _PALE), Type(30, _GOLD)
_STRONG, _PLAIN, _SMALL = Type(30, _INK, bold=True), Type(30, _SOFT), Type(24, _SOFT)

Canvas = ImageDraw.ImageDraw


def table_picture(wording: Wording) -> bytes:
    heading = _heading(wording, _WIDTH)
    top = _height(heading) + 2 * _GAP
    height = top + 80
    for section in wording.sections:
        height += (len(section.rows) + 1) * _ROW + len(section.dividers) * _DIVIDER + _GAP // 2
    image = Image.new("RGB", (_WIDTH, height), "#fff")
    canvas = ImageDraw.Draw(image)
    canvas.rectangle((0, 0, _WIDTH, top), _GROUND)
    _write_heading(canvas, heading)
    for section in wording.sections:
        top = _write_section(canvas, section, top + _GAP // 2)
    _SMALL.write(canvas, _MARGIN, height - 30, "judgedesk")
    _SMALL.write_before(canvas, _WIDTH - _MARGIN, height - 30, wording.foot)
    return _png(image)


def preview_picture(wording: Wording) -> bytes:
    width, height = PREVIEW_SIZE
    image = Image.new("RGB", PREVIEW_SIZE, _GROUND)
    canvas = ImageDraw.Draw(image)
    rows = [row for section in wording.sections for row in section.rows]
    heading = _heading(wording, width, most=4 if rows else 6)
    _write_heading(canvas, heading, _GAP if rows else (height - _height(heading)) // 2 - _GAP // 2)
    large = _TITLE._replace(size=44)
    for at, (rank, name, *figures) in enumerate(rows):
        middle, figure = 345 + at * 86, large.fitted("".join(figures[:1]), width / 3)
        canvas.line((_MARGIN, middle - 43, width - _MARGIN, middle - 43), "#2f4d70", 2)
        _write_rank(canvas, _MARGIN + 28, middle, rank, 28, _ABOUT)
        room = width - 2 * _MARGIN - 80 - large.width(figure) - _GAP
        large.write(canvas, _MARGIN + 80, middle + 16, large.fitted(name, room))
        large._replace(colour=_GOLD).write_before(canvas, width - _MARGIN, middle + 16, figure)
    _SMALL._replace(colour=_PALE).write_before(canvas, width - _MARGIN, height - 30, "judgedesk")
    return _png(image)


def _heading(wording: Wording, width: int, most: int = 6) -> list[tuple[Type, str]]:
    room = width - 2 * _MARGIN
    lines: list[tuple[Type, str]] = []
    parts = [(_TITLE, wording.title), (_ABOUT, wording.subtitle), (_NOTE, wording.note)]
    parts = [(style, text) for style, text in parts if text]
    for at, (style, text) in enumerate(parts):
        may_wrap = len(lines) + len(parts) - at < most
        lines += [
            (style, line) for line in (style.wrapped(text, room) if may_wrap else [style.fitted(text, room)])
        ]
    return lines


def _height(lines: list[tuple[Type, str]]) -> int:
    return sum(style.size + 16 for style, _ in lines)


def _write_heading(canvas: Canvas, lines: list[tuple[Type, str]], top: int = _GAP) -> None:
    for style, text in lines:
        style.write(canvas, _MARGIN, top + style.size, text)
        top += style.size + 16


def _disc(radius: int) -> Image.Image:
    """Drawn large and reduced, for a smooth edge."""
    mask = Image.new("L", (radius * 8, radius * 8))
    ImageDraw.Draw(mask).ellipse((0, 0, radius * 8 - 1, radius * 8 - 1), 255)
    return mask.reduce(4)


def _write_rank(canvas: Canvas, x: float, middle: int, rank: str, radius: int, style: Type) -> None:
    if rank in _MEDALS:
        canvas.bitmap((round(x) - radius, middle - radius), _disc(radius), _MEDALS[rank])
        style = _STRONG
    style.write(canvas, x - style.width(rank or "–") / 2, middle + 11, rank or "–")


def _write_divider(canvas: Canvas, text: str, middle: int) -> None:
    style = _SMALL._replace(colour=_GROUND, bold=True)
    text = style.fitted(text, _WIDTH / 2)
    style.write(canvas, _MARGIN, middle + 8, text)
    canvas.line((_MARGIN + style.width(text) + _GAP / 2, middle, _WIDTH - _MARGIN, middle), _GROUND, 2)


def _write_section(canvas: Canvas, section: Section, top: int) -> int:
    """Returns where it ends."""
    labels, _, *columns = zip(*section.rows, strict=True)
    is_ranked = all(not label or label.isdigit() for label in labels)
    start = _MARGIN + min(max(44, *map(_PLAIN.width, labels)), _WIDTH / 3) + _GAP / 2
    edges: list[float] = [_WIDTH - _MARGIN]
    for heading, cells in reversed(list(zip(section.headings[2:], columns, strict=True))):
        widest = max(_SMALL.width(heading), *map(_STRONG.width, cells))
        edges.insert(0, edges[0] - min(widest, _WIDTH / 2 / len(columns)) - _GAP)

    def write_figures(cells: tuple[str, ...], baseline: int, first: Type, rest: Type) -> None:
        for at, cell in enumerate(cells):
            style = rest if at else first
            style.write_before(
                canvas, edges[at + 1], baseline, style.fitted(cell, edges[at + 1] - edges[at] - 8)
            )

    if section.title:
        title = _STRONG.fitted(section.title, edges[0] - _MARGIN)
        _STRONG._replace(colour=_GROUND).write(canvas, _MARGIN, top + 39, title)
    else:
        _SMALL.write(canvas, start, top + 39, section.headings[1])
    write_figures(section.headings[2:], top + 39, _SMALL, _SMALL)
    for at, (label, name, *figures) in enumerate(section.rows):
        top += _ROW
        if at in section.dividers:
            _write_divider(canvas, section.dividers[at], top + _DIVIDER // 2)
            top += _DIVIDER
        if at % 2 == 0:
            canvas.rounded_rectangle((_MARGIN - 16, top, _WIDTH - _MARGIN + 16, top + _ROW - 1), 10, _STRIPE)
        if is_ranked:
            _write_rank(canvas, (_MARGIN + start - _GAP / 2) / 2, top + _ROW // 2, label, 22, _PLAIN)
        else:
            _PLAIN.write(canvas, _MARGIN, top + 39, _PLAIN.fitted(label, _WIDTH / 3))
        _STRONG.write(canvas, start, top + 39, _STRONG.fitted(name, edges[0] - start))
        write_figures(tuple(figures), top + 39, _STRONG, _PLAIN)
    return top + _ROW


def _png(image: Image.Image) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "PNG", compress_level=3)
    return saved.getvalue()
