from tests.support.desk.laptops import laptop  # noqa: F401
