"""The formula language: by hand, against Python's own grammar, and with hostile texts."""

import ast
import decimal
import math
import operator
import random
from fractions import Fraction

import pytest

from judgedesk._core.formula import Formula, FormulaError, in_working_order
from judgedesk._core.i18n import speaking
from judgedesk._core.problems import RefusedError

VALUES = {"wins": 80, "games": 158, "penalty": decimal.Decimal("-0.5"), "none": 0, "бонус": Fraction(1, 3)}


def mistake(text):
    with pytest.raises(FormulaError) as caught:
        Formula(text, VALUES, "rating")(VALUES)
    return caught.value.at, caught.value.faults[0].message()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1 + 0.2 = 0.3", 1),
        ("100 · Wins ÷ GAMES − 2 × penalty", Fraction(4079, 79)),
        ("3 * бонус", 1),
        ("-2^2 + 2**3^2 + 2^-1 + 3² + 2³", Fraction(1051, 2)),
        ("30% * games", Fraction(237, 5)),
        ("wins / none + none^-1 + 0 / 0", 0),
        ("round(2.5) + 10 * round(-0.5) + round(0.125, 2)", Fraction(-687, 100)),
        ("min(0.5,1.25*wins/games)", Fraction(1, 2)),
        ("IF(games ≥ 60; 1; 2)", 1),
        ("1 if none else 2 if none <> 0 else 3", 3),
        ("if(none, games^20, 7)", 7),
        ("1 < wins < 50", 0),
        ("floor(penalty) + ceil(бонус) + abs(penalty)", Fraction(1, 2)),
        ("1" + "+1" * 249, 250),
        ("wins" + "-1" * 248, -168),
    ],
)
def test_worked_by_hand(text, value):
    assert Formula(text, VALUES)(VALUES) == value


@pytest.mark.parametrize(
    ("text", "at", "says"),
    [
        ("100 * winz / games", 6, "Did you mean “wins”? The names are: wins, games, penalty, none, бонус."),
        ("mix(1, 2)", 0, "There is no function “mix”."),
        ("min(0,5, wins)", 5, "Write 0.5 for one number"),
        ("round(wins*0,5)", 12, "Write 0.5 for one number"),
        ("100 wins", 4, "rating, character 5 of “100 ▸wins”."),
        ("(wins + 1", 9, "“)” is expected"),
        ("", 0, "ends too soon"),
        ("wins +* 2", 6, "“*” cannot stand here"),
        ("min(wins)", 0, "min(a, b)"),
        ("wins ^ 0.5", 5, "whole number"),
        ("wins ^ penalty", 5, "whole number"),
        ("1 + games ^ 20", 10, "over 18 digits"),
        ("round(wins, games)", 0, "from 0 to 18 decimals"),
    ],
)
def test_a_mistake_is_shown_at_its_place(text, at, says):
    found, message = mistake(text)
    assert (found, says in message) == (at, True), message


@pytest.mark.parametrize(
    "text",
    [
        "9^9^9^9",
        "((((9^20)^20)^20)^20)",
        "((((бонус^20)^20)^20)^20)",
        "1e999999999",
        "9" * 400,
        "0." + "0" * 400 + "1",
        "(" * 200 + "1" + ")" * 200,
        "-" * 400 + "1",
        "not " * 100 + "1",
        "1 if 1 else " * 40 + "1",
        "1+" * 500_000 + "1",
        "round(1, 999999999)",
        "__import__('os')",
        "wins.__class__",
        "wins[0]",
        "(lambda: 1)()",
        "'a' * 9",
        "wins := 1",
        "{wins}",
        "٣ + 1",
        "1\0",
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_hostile_texts_are_refused(text):
    assert len(mistake(text)[1]) < 400


def test_figures_cannot_grow_through_a_chain_or_go_round():
    names = [f"f{n}" for n in range(30)]
    figures = {f"f{n}": Formula(f"f{n - 1} * f{n - 1}" if n else "1 / 3", names) for n in range(29, -1, -1)}
    values = {}
    with pytest.raises(FormulaError):
        values.update((name, each(values)) for name, each in in_working_order(figures).items())
    assert list(values) == names[:10]  # 3^512 has 245 digits, and 3^1024 has 489
    with pytest.raises(RefusedError) as caught:
        in_working_order({"f0": Formula("f1 + 1", names), "f1": Formula("f0", names)})
    assert "f0 → f1 → f0" in caught.value.faults[0].message()


def test_it_shows_itself_with_a_players_numbers():
    formula = Formula("100*Wins / games  - penalty + min(бонус; 1)", VALUES)
    assert formula.names == ("wins", "games", "penalty", "бонус")
    assert formula.printed() == "100×wins / games − penalty + min(бонус, 1)"
    assert formula.filled(VALUES) == "100×80 / 158 − (−0.5) + min(0.3333, 1)"


def test_a_mistake_is_translated():
    with speaking("uk"):
        assert "символ 1" in mistake("winz")[1]


def generated(dice, depth):
    """Python's syntax, with brackets only now and then, so that each parser's own precedence decides."""
    if not depth:
        return dice.choice([*VALUES, "0", "1", "2", "0.5", "1.25", "7", "2.5"])
    a, b, c = (generated(dice, dice.randrange(depth)) for _ in range(3))
    compare = dice.choice(["<", "<=", ">", ">=", "==", "!="])
    return dice.choice(
        [
            *(f"{a} {sign} {b}" for sign in "+-*/+-*/"),
            *(f"({a} + {b})", f"-{a}", f"({a}) ** {dice.randint(-2, 3)}", f"{a} {compare} {b}"),
            *(f"({a} if ({b}) else {c})", f"({a} and {b} or {c})", f"(not {a})"),
            *(f"min({a}, {b})", f"max({a}, {b}, {c})", f"round({a})", f"round({a}, 1)"),
            *(f"floor({a})", f"ceil({a})", f"abs({a})"),
        ]
    )


def by_decimal(value, places=0):
    with decimal.localcontext(prec=400, rounding=decimal.ROUND_HALF_UP):
        return round(decimal.Decimal(value.numerator) / value.denominator, int(places))


MEANING = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.And: all,
    ast.Or: any,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": by_decimal,
}


def second_opinion(node):
    def of(*nodes):
        return [Fraction(second_opinion(each)) for each in nodes]

    match node:
        case ast.Constant() | ast.Name():
            return VALUES.get(text := ast.unparse(node), text)
        case ast.BinOp(left, op, right):
            try:
                return MEANING[type(op)](*of(left, right))
            except ZeroDivisionError:
                return 0
        case ast.UnaryOp(op, operand):
            return MEANING[type(op)](*of(operand))
        case ast.BoolOp(op, values):
            return MEANING[type(op)](of(*values))
        case ast.Compare(left, ops, rights):
            sides = of(left, *rights)
            return all(MEANING[type(op)](*sides[at : at + 2]) for at, op in enumerate(ops))
        case ast.IfExp(test, body, otherwise):
            return of(body if of(test)[0] else otherwise)[0]
    return MEANING[node.func.id](*of(*node.args))


def test_generated_expressions_agree_with_a_second_evaluator():
    dice, results = random.Random(14), set()
    for _ in range(2000):
        text = generated(dice, 4)
        value = Formula(text, VALUES)(VALUES)
        assert value == Fraction(second_opinion(ast.parse(text, mode="eval").body)), text
        results.add(value)
    assert len(results) > 300
