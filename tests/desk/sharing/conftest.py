from tests.support.events.formats import quick_draws  # noqa: F401
