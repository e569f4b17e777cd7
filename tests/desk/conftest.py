from tests.desk.laptops import laptop  # noqa: F401
