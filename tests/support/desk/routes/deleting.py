from tests.support.desk.roles import ACCOUNTS, ORGANISERS, E

ROUTES = {
    "deleted/": [("/deleted/", ACCOUNTS)],
    E + "desk/delete/": [("desk/delete/", ORGANISERS)],
    "c/<slug:slug>/manage/delete/": [],  # see tests/desk/clubs/test_deleting.py
}
