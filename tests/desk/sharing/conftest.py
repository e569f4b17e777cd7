from tests.events.test_formats import quick_draws  # noqa: F401
