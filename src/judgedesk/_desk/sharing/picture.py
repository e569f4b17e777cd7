"""A card as a PNG: a page of its tables for a chat, or its podium for a link preview. No name is cut."""

import io
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from judgedesk._desk.sharing.card import Section, Wording
from judgedesk._desk.sharing.lettering import Block, Type
from judgedesk._desk.web import accents, avatars
from judgedesk._desk.web.looks import Shown

PREVIEW_SIZE = (1200, 630)
# The pages' own colours, from `10-tokens.css`.
_GROUND, _INK, _SOFT, _STRIPE, _TINT = "#14161c", "#16181f", "#5b5d66", "#f4f2ed", "#e3dfd6"
_PALE, _GOLD, _DARK_LINE = "#cdd2da", "#f5c542", "#2a2f3b"
_MEDALS = {"1": _GOLD, "2": _PALE, "3": "#e2a672"}

_WIDTH, _MARGIN, _ROW, _DIVIDER, _GAP = 1080, 56, 56, 44, 40
_LOGO, _FACE, _BAND = 132, 44, 8
_TITLE, _ABOUT = Type(54, "#fff", bold=True), Type(30, _PALE)
_STRONG, _PLAIN, _SMALL = Type(30, _INK, bold=True), Type(30, _SOFT), Type(24, _SOFT)
_FIRST_FIGURE, _FIGURE = _STRONG._replace(tabular=True), _PLAIN._replace(tabular=True)


class _Canvas:
    def __init__(self, wording: Wording, size: tuple[int, int], ground: str) -> None:
        self._image = Image.new("RGB", size, ground)
        self.pen, self.faces = ImageDraw.Draw(self._image), dict(wording.faces)
        shades = accents.readable(wording.accent) if wording.accent else None
        self.on_light = f"#{shades.on_light}" if shades else _GROUND
        self.on_dark = f"#{shades.on_dark}" if shades else _GOLD

    def paste(self, shown: Shown, x: int, top: int, size: tuple[int, int], radius: int) -> None:
        if webp := shown.webp():
            image = ImageOps.fit(Image.open(io.BytesIO(webp)), size, Image.Resampling.LANCZOS)
            self._image.paste(image, (x, top), _rounded(size, radius))

    def disc(self, x: float, middle: int, radius: int, colour: str) -> None:
        self.pen.bitmap((round(x) - radius, middle - radius), _rounded((2 * radius,) * 2, radius), colour)

    def centred(self, x: float, middle: int, text: str, style: Type) -> None:
        style.write(self.pen, x - style.width(text) / 2, middle + style.size * 0.36, text)

    def rank(self, x: float, middle: int, rank: str, radius: int, style: Type) -> None:
        if rank in _MEDALS:
            self.disc(x, middle, radius, _MEDALS[rank])
        self.centred(x, middle, rank or "–", _STRONG if rank in _MEDALS else style)

    def face(self, x: int, middle: int, name: str, side: int) -> None:
        if photo := self.faces.get(name):
            self.paste(photo, x, middle - side // 2, (side, side), side // 2)
        else:
            self.disc(x + side / 2, middle, side // 2, _TINT)
            self.centred(x + side / 2, middle, avatars.initials(name), Type(side * 2 // 5, _SOFT, bold=True))

    def png(self) -> bytes:
        self._image.save(saved := io.BytesIO(), "PNG", compress_level=3)
        return saved.getvalue()


def _rounded(size: tuple[int, int], radius: int) -> Image.Image:
    """Drawn large and reduced, for a smooth edge."""
    mask = Image.new("L", (size[0] * 4, size[1] * 4))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * 4, 255)
    return mask.reduce(4)


class _Heading:
    def __init__(self, wording: Wording, width: int, heights: tuple[int, int, int]) -> None:
        """`heights` are the most that its title, its subtitle and its note should take."""
        self._logo, self._start = wording.logo, _MARGIN
        if logo := wording.logo:
            scale = min(_LOGO / logo.height, 2 * _LOGO / logo.width)
            self._logo_size = round(logo.width * scale), round(logo.height * scale)
            self._start += self._logo_size[0] + 32
        room = width - self._start - _MARGIN
        texts = zip(
            (_TITLE, _ABOUT, _ABOUT), (wording.title, wording.subtitle, wording.note), heights, strict=True
        )
        self._blocks = [style.block(text, room, height) for style, text, height in texts]
        self._words = sum(each.height for each in self._blocks)
        self.height = max(self._words, self._logo_size[1] if logo else 0)

    def write(self, canvas: _Canvas, top: int) -> None:
        if self._logo:
            canvas.paste(
                self._logo, _MARGIN, top + (self.height - self._logo_size[1]) // 2, self._logo_size, 16
            )
        title, subtitle, note = self._blocks
        top += (self.height - self._words) // 2
        for block in (title, subtitle, note._replace(style=note.style._replace(colour=canvas.on_dark))):
            block.write(canvas.pen, self._start, top + block.height // 2)
            top += block.height


class _Row(NamedTuple):
    label: Block
    name: Block

    @property
    def height(self) -> int:
        return max(_ROW, self.label.height + 12, self.name.height + 12)


class _Table:
    def __init__(self, section: Section, faces: set[str]) -> None:
        self._section = section
        labels, names, *columns = zip(*section.rows, strict=True)
        self._is_ranked = all(not label or label.isdigit() for label in labels)
        self._has_faces = not faces.isdisjoint(names)
        label_room = min(max(44, *map(_PLAIN.width, labels)), _WIDTH / 3)
        self._faces_at = round(_MARGIN + label_room + _GAP / 2)
        self._start = self._faces_at + (_FACE + 14) * self._has_faces
        self._edges: list[float] = [_WIDTH - _MARGIN]
        for heading, cells in reversed(list(zip(section.headings[2:], columns, strict=True))):
            widest = max(_SMALL.width(heading), *map(_FIRST_FIGURE.width, cells))
            self._edges.insert(0, self._edges[0] - min(widest, _WIDTH / 2.5 / len(columns)) - _GAP)
        self._rows = [
            _Row(
                _PLAIN.block(label, label_room, _ROW),
                _STRONG.block(name, self._edges[0] - self._start, 2 * _ROW),
            )
            for label, name in zip(labels, names, strict=True)
        ]
        self.height = _ROW + sum(each.height for each in self._rows) + len(section.dividers) * _DIVIDER

    def write(self, canvas: _Canvas, top: int) -> None:
        section, middle = self._section, top + _ROW // 2
        if section.title:
            title = _STRONG._replace(colour=canvas.on_light).block(
                section.title, self._edges[0] - _MARGIN, _ROW
            )
            title.write(canvas.pen, _MARGIN, middle)
        else:
            _SMALL.write(canvas.pen, self._faces_at, middle + 9, section.headings[1])
        self._write_figures(canvas, section.headings[2:], middle, _SMALL, _SMALL)
        top += _ROW
        for at, (row, (label, name, *figures)) in enumerate(zip(self._rows, section.rows, strict=True)):
            if at in section.dividers:
                _write_divider(canvas, section.dividers[at], top + _DIVIDER // 2)
                top += _DIVIDER
            middle = top + row.height // 2
            if at % 2 == 0:
                stripe = _MARGIN - 16, top, _WIDTH - _MARGIN + 16, top + row.height - 1
                canvas.pen.rounded_rectangle(stripe, 10, _STRIPE)
            if self._is_ranked:
                canvas.rank((_MARGIN + self._faces_at - _GAP / 2) / 2, middle, label, 22, _PLAIN)
            else:
                row.label.write(canvas.pen, _MARGIN, middle)
            if self._has_faces:
                canvas.face(self._faces_at, middle, name, _FACE)
            row.name.write(canvas.pen, self._start, middle)
            self._write_figures(canvas, tuple(figures), middle, _FIRST_FIGURE, _FIGURE)
            top += row.height

    def _write_figures(
        self, canvas: _Canvas, cells: tuple[str, ...], middle: int, first: Type, rest: Type
    ) -> None:
        for at, cell in enumerate(cells):
            left, right = self._edges[at : at + 2]
            (rest if at else first).block(cell, right - left - 8, _ROW).write_before(
                canvas.pen, right, middle
            )


def _write_divider(canvas: _Canvas, text: str, middle: int) -> None:
    words = _SMALL._replace(colour=canvas.on_light, bold=True).block(text, _WIDTH * 0.8, _DIVIDER)
    words.write(canvas.pen, _MARGIN, middle)
    canvas.pen.line((_MARGIN + words.width + _GAP / 2, middle, _WIDTH - _MARGIN, middle), canvas.on_light, 2)


def table_picture(wording: Wording) -> bytes:
    heading, faces = _Heading(wording, _WIDTH, (160, 120, 120)), {name for name, _ in wording.faces}
    tables = [_Table(each, faces) for each in wording.sections]
    footnotes = [_SMALL.block(each, _WIDTH - 2 * _MARGIN, 4 * _ROW) for each in wording.footnotes]
    top = heading.height + 2 * _GAP
    below = sum(each.height + _GAP // 2 for each in tables) + sum(each.height for each in footnotes)
    canvas = _Canvas(wording, (_WIDTH, height := top + below + 96), "#fff")
    canvas.pen.rectangle((0, 0, _WIDTH, top), _GROUND)
    canvas.pen.rectangle((0, top - _BAND, _WIDTH, top), canvas.on_dark)
    heading.write(canvas, _GAP - _BAND // 2)
    for table in tables:
        table.write(canvas, top + _GAP // 2)
        top += table.height + _GAP // 2
    for each in footnotes:
        each.write(canvas.pen, _MARGIN, top + 16 + each.height // 2)
        top += each.height
    _SMALL.write(canvas.pen, _MARGIN, height - 30, "judgedesk")
    _SMALL.write(canvas.pen, _WIDTH - _MARGIN - _SMALL.width(wording.foot), height - 30, wording.foot)
    return canvas.png()


def preview_picture(wording: Wording) -> bytes:
    width, height = PREVIEW_SIZE
    canvas, rows = (
        _Canvas(wording, PREVIEW_SIZE, _GROUND),
        [row for each in wording.sections for row in each.rows],
    )
    canvas.pen.rectangle((0, 0, width, _BAND), canvas.on_dark)
    heading = _Heading(wording, width, (140, 64, 42) if rows else (220, 160, 120))
    heading.write(canvas, ((310 if rows else height) - heading.height) // 2)
    large = _TITLE._replace(size=44)
    for at, (rank, name, *figures) in enumerate(rows):
        middle, start = 345 + at * 86, _MARGIN + 80
        canvas.pen.line((_MARGIN, middle - 43, width - _MARGIN, middle - 43), _DARK_LINE, 2)
        canvas.rank(_MARGIN + 28, middle, rank, 28, _ABOUT)
        if canvas.faces:
            canvas.face(start, middle, name, 64)
            start += 84
        figure = large._replace(colour=canvas.on_dark, tabular=True).block(
            "".join(figures[:1]), width / 3, 80
        )
        figure.write_before(canvas.pen, width - _MARGIN, middle)
        large.block(name, width - _MARGIN - start - figure.width - _GAP, 80).write(canvas.pen, start, middle)
    mark = _SMALL._replace(colour=_PALE)
    mark.write(canvas.pen, width - _MARGIN - mark.width("judgedesk"), height - 30, "judgedesk")
    return canvas.png()
