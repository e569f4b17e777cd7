"""What is public keeps working in every later release, so it changes only on purpose."""

from tools.public import promised, public


def test_nothing_public_is_gone(desk):
    assert sorted(promised() - public()) == []


def test_nothing_became_public_unnoticed(desk):
    assert sorted(public() - promised()) == [], "if these are meant to last, run tools/public.py"
