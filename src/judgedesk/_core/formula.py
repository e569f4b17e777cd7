"""A club's formula: read once, then worked out exactly for each player.

The text is never given to Python. It becomes a tree of closures that can read only the values passed in.
"""

import graphlib
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from judgedesk._core import limits
from judgedesk._core.arithmetic import (
    COMPARISONS,
    FUNCTIONS,
    SIGNS,
    Number,
    OutOfBoundsError,
    bounded,
    rounded,
    whole_power,
)
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import show
from judgedesk._core.problems import NOWHERE, Place, Problem, RefusedError, refusal, suggest
from judgedesk._core.text import clipped

Values = Mapping[str, Number]
_Term = Callable[[Values], Fraction]

RESERVED = frozenset({*FUNCTIONS, "if", "else", "and", "or", "not"})
NAME = re.compile(r"[^\W\d²³][^\W²³]*")
_TOKEN = re.compile(
    rf"(?P<number>(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)%?)|(?P<name>{NAME.pattern})|(?P<sign>\*\*|[<>=!]=|<>|\S)"
)
_DECIMAL_COMMA = re.compile(r"(?<![\w.])([0-9]+),([0-9]+)(?![0-9.])")
_TYPED = {
    **dict.fromkeys("×·⋅∙∗", "*"),
    **dict.fromkeys("−–—", "-"),
    "÷": "/",
    "**": "^",
    "==": "=",
    "<>": "!=",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
    ";": ",",
}
_RAISED = {"²": Fraction(2), "³": Fraction(3)}
_PRINTED = {"*": "×", "-": "−", "<=": "≤", ">=": "≥", "!=": "≠"}
_AROUND = 24


class FormulaError(RefusedError):
    """`at` counts the characters before the mistake, so that a form can put the cursor there."""

    def __init__(self, fault: Problem, at: int) -> None:
        super().__init__(fault)
        self.at = at


class _Token(NamedTuple):
    kind: str
    word: str
    start: int
    end: int


class Formula:
    """Raises FormulaError at a mistake. `label` and `place` say where the formula was written."""

    def __init__(self, text: str, names: Collection[str], label: Text = "", place: Place = NOWHERE) -> None:
        self.text, self.label, self.place = text, label, place
        if len(text) > limits.FORMULA_LENGTH:
            cause = Msg("A formula may have up to {most} characters.", most=limits.FORMULA_LENGTH)
            raise self.mistake(limits.FORMULA_LENGTH, cause)
        if comma := _DECIMAL_COMMA.search(text):
            fix = Msg(
                "Write {number} for one number, or put a space after the comma for two.",
                number=f"{comma[1]}.{comma[2]}",
            )
            raise self.mistake(comma.end(1), Msg("“{typed}” can be read in two ways.", typed=comma[0]), fix)
        self._tokens = list(_tokens(text, names))
        self.names: tuple[str, ...] = tuple(
            dict.fromkeys(each.word for each in self._tokens if each.kind == "name")
        )
        """Those that it uses, in the order of writing."""
        self._term = _Parser(self, self._tokens, names).whole()

    def __call__(self, values: Values) -> Fraction:
        """Raises FormulaError if these values take a number past the limits."""
        return self._term(values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The formula in printed signs, piece by piece, and whether each piece is one of its names."""
        for before, token in pairwise([self._tokens[0], *self._tokens[:-1]]):
            if token.start > before.end:
                yield " ", False
            yield _PRINTED.get(token.word, token.word), token.kind == "name"

    def printed(self) -> str:
        return "".join(piece for piece, _ in self.pieces())

    def worded(self, meaning: Callable[[str], Text]) -> Text:
        """For those who only read it: 100 × [Wins] / [Games]."""
        said = (bracketed(meaning(piece)) if is_name else piece for piece, is_name in self.pieces())
        return Joined("", *said)

    def filled(self, values: Values) -> str:
        """With numbers for names, each to four decimals: 100 × 80 / 158 + (−0.5)."""
        return "".join(_put_in(values[piece]) if is_name else piece for piece, is_name in self.pieces())

    def mistake(self, at: int, cause: Text, fix: Text = "") -> FormulaError:
        start, end = max(at - _AROUND, 0), at + _AROUND
        near = f"{'…' * (start > 0)}{self.text[start:at]}▸{self.text[at:end]}{'…' * (end < len(self.text))}"
        where = Msg("character {position} of “{formula}”.", position=at + 1, formula=" ".join(near.split()))
        said = Joined(" ", Joined(", ", self.label or Msg("Formula"), where), cause)
        return FormulaError(Problem("bad_formula", said, fix, place=self.place), at)


def bracketed(meaning: Text) -> Text:
    """How a name's meaning stands among signs and numbers."""
    return Joined("", "[", meaning, "]")


def _put_in(value: Number) -> str:
    text = show(rounded(value))
    return f"(−{text[1:]})" if text.startswith("-") else text


def _tokens(text: str, names: Collection[str]) -> Iterator[_Token]:
    spelt = {name.lower(): name for name in names}
    for found in _TOKEN.finditer(text):
        kind, word = found.lastgroup or "", _TYPED.get(found[0], found[0])
        if kind == "name" and word.lower() in RESERVED:
            kind, word = "sign", word.lower()
        elif kind == "name" and word not in names:
            word = spelt.get(word.lower(), word)
        yield _Token(kind, word, *found.span())
    yield _Token("end", "", len(text), len(text))


def _constant(value: Fraction) -> _Term:
    return lambda _: value


def _choice(condition: _Term, then: _Term, otherwise: _Term) -> _Term:
    return lambda values: (then if condition(values) else otherwise)(values)


class _Parser:
    """A method for each level, from the loosest binding to the tightest."""

    def __init__(self, formula: Formula, tokens: Sequence[_Token], names: Collection[str]) -> None:
        self._formula, self._tokens, self._names = formula, tokens, names
        self._at = self._depth = 0

    def whole(self) -> _Term:
        term = self._conditional()
        if self._next.kind != "end":
            raise self._unexpected(Msg("Put a sign such as + or * before it, or remove it."))
        return term

    @property
    def _next(self) -> _Token:
        return self._tokens[self._at]

    def _take(self, *words: str) -> _Token | None:
        if (token := self._next).kind != "sign" or token.word not in words:
            return None
        self._at += 1
        return token

    def _need(self, word: str) -> None:
        if not self._take(word):
            raise self._unexpected(Msg("“{sign}” is expected here.", sign=word))

    def _unexpected(self, fix: Text) -> FormulaError:
        token = self._next
        typed = clipped(self._formula.text[token.start : token.end])
        cause = Msg("“{typed}” cannot stand here.", typed=typed) if typed else Msg("It ends too soon.")
        return self._formula.mistake(token.start, cause, fix)

    @contextmanager
    def _deeper(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > limits.FORMULA_NESTING:
            cause = Msg("It is nested more than {most} deep.", most=limits.FORMULA_NESTING)
            raise self._formula.mistake(self._next.start, cause)
        yield
        self._depth -= 1

    def _applied(self, token: _Token, first: int, apply: Callable[..., Fraction], *terms: _Term) -> _Term:
        """A part with no names, from the token `first` on, is worked out now, so its mistakes show now."""
        formula = self._formula

        def term(values: Values) -> Fraction:
            try:
                return bounded(apply(*[each(values) for each in terms]))
            except OutOfBoundsError as error:
                raise formula.mistake(token.start, error.cause) from None

        return term if self._has_names(first) else _constant(term({}))

    def _has_names(self, first: int) -> bool:
        return any(each.kind == "name" for each in self._tokens[first : self._at])

    def _conditional(self) -> _Term:
        term = self._either()
        if not self._take("if"):
            return term
        condition = self._either()
        self._need("else")
        with self._deeper():
            return _choice(condition, term, self._conditional())

    def _either(self) -> _Term:
        return self._joined("or", any, lambda: self._joined("and", all, self._negation))

    def _joined(
        self, word: str, holds: Callable[[Iterator[Fraction]], bool], part: Callable[[], _Term]
    ) -> _Term:
        terms = [part()]
        while self._take(word):
            terms.append(part())
        return terms[0] if len(terms) == 1 else lambda values: Fraction(holds(each(values) for each in terms))

    def _negation(self) -> _Term:
        if not self._take("not"):
            return self._comparison()
        with self._deeper():
            term = self._negation()
        return lambda values: Fraction(not term(values))

    def _comparison(self) -> _Term:
        terms, signs = [self._sum()], []
        while sign := self._take(*COMPARISONS):
            signs.append(COMPARISONS[sign.word])
            terms.append(self._sum())

        def holds(values: Values) -> Fraction:
            pairs = pairwise(each(values) for each in terms)
            return Fraction(all(compare(*pair) for compare, pair in zip(signs, pairs, strict=True)))

        return holds if signs else terms[0]

    def _sum(self) -> _Term:
        return self._chain("+-", lambda: self._chain("*/", self._signed))

    def _chain(self, signs: str, part: Callable[[], _Term]) -> _Term:
        first, term = self._at, part()
        while sign := self._take(*signs):
            term = self._applied(sign, first, SIGNS[sign.word], term, part())
        return term

    def _signed(self) -> _Term:
        if not (sign := self._take("+", "-")):
            return self._power()
        with self._deeper():
            term = self._signed()
        return term if sign.word == "+" else lambda values: -term(values)

    def _power(self) -> _Term:
        first, base = self._at, self._atom()
        if sign := self._take(*_RAISED):
            return self._applied(sign, first, SIGNS["^"], base, _constant(_RAISED[sign.word]))
        if not (sign := self._take("^")):
            return base
        with self._deeper():
            raised, exponent = self._at, self._signed()
        exponent = self._applied(sign, raised, lambda value: Fraction(whole_power(value)), exponent)
        return self._applied(sign, first, SIGNS["^"], base, exponent)

    def _atom(self) -> _Term:
        first, token = self._at, self._next
        if self._take("("):
            with self._deeper():
                term = self._conditional()
            self._need(")")
            return term
        if self._take("if"):
            return _choice(*self._arguments(token, 3, 3, "if(a > b, c, d)"))
        if self._take(*FUNCTIONS):
            function = FUNCTIONS[token.word]
            terms = self._arguments(token, function.least, function.most, function.example)
            return self._applied(token, first, function.apply, *terms)
        if token.kind not in {"name", "number"}:
            raise self._unexpected(Msg("A number, a name or “(” is expected here."))
        self._at += 1
        if token.kind == "name":
            return self._named(token)
        number = Fraction(token.word.removesuffix("%")) / (100 if token.word.endswith("%") else 1)
        return self._applied(token, first, lambda: number)

    def _arguments(self, function: _Token, least: int, most: int, example: str) -> list[_Term]:
        self._need("(")
        with self._deeper():
            terms = [self._conditional()]
            while self._take(","):
                terms.append(self._conditional())
        self._need(")")
        if not least <= len(terms) <= most:
            cause = Msg("{function} has too few or too many values.", function=function.word)
            raise self._formula.mistake(function.start, cause, Msg("Write it as {example}.", example=example))
        return terms

    def _named(self, token: _Token) -> _Term:
        name = token.word
        if self._next.word == "(" and name not in self._names:
            known: Collection[str] = ["if", *FUNCTIONS]
            cause = Msg("There is no function “{name}”.", name=clipped(name))
            listed = Msg("The functions are: {names}.", names=", ".join(known))
        elif name not in (known := self._names):
            cause = Msg("There is no name “{name}” here.", name=clipped(name))
            listed = Msg("The names are: {names}.", names=", ".join(known) or "–")
        else:
            return lambda values: Fraction(values[name])
        raise self._formula.mistake(token.start, cause, Joined(" ", suggest(name, known, ""), listed))


def in_working_order(figures: Mapping[str, Formula]) -> dict[str, Formula]:
    """Each figure after those that it uses. A circle is refused."""
    uses = {name: [each for each in formula.names if each in figures] for name, formula in figures.items()}
    try:
        return {name: figures[name] for name in graphlib.TopologicalSorter(uses).static_order()}
    except graphlib.CycleError as error:
        circle = error.args[1][::-1]
        cause = Msg("These figures are made from each other: {circle}.", circle=" → ".join(circle))
        fix = Msg("Write one of them without the others.")
        raise refusal("formula_circle", cause, fix, place=figures[circle[0]].place) from None
