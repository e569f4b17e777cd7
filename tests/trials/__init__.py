"""Trials that the tests run in a short form, and `benchmarks/` in full."""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{name}" for name in ("days", "races", "visitor")))
