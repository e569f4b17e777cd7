from decimal import Decimal
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from judgedesk._desk.web.chart import Line, line_chart

POINTS = st.decimals(-1000, 1000, places=4)


@given(st.lists(POINTS, min_size=1, max_size=30), st.booleans())
def test_every_value_is_drawn_where_the_axis_says(values, from_zero):
    labels = [str(at) for at in range(len(values))]
    chart = ElementTree.fromstring(line_chart("Points", labels, [Line("A", values)], from_zero=from_zero))
    ticks = [Decimal(each.text) for each in chart.iter("text") if each.get("class") == "y"]
    assert 2 <= len(ticks) <= 7
    assert ticks[0] <= min(values) <= max(values) <= ticks[-1]
    spots = next(chart.iter("polyline")).get("points").split()
    for spot, value in zip(spots, values, strict=True):
        span = ticks[-1] - ticks[0]
        assert abs(ticks[-1] - span * Decimal(spot.split(",")[1]) / 100 - value) <= span / 10000


def test_names_stay_text_and_a_screen_reader_gets_the_figures():
    name = '<b a="1">&'
    chart = ElementTree.fromstring(line_chart(name, [name, "2"], [Line(name, [1, 3]), Line("B", [None, 2])]))
    assert not list(chart.iter("b"))
    assert chart.find("svg").get("aria-label") == f"{name}. {name}: 1 → 3. B: 2"
    assert ["".join(each.itertext()) for each in chart.iter("li")] == [name, "B"]


def test_nothing_to_draw():
    assert line_chart("Points", [], [Line("A", [])]) == ""
