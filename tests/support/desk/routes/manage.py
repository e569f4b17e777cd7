from tests.support.desk.roles import ACCOUNTS

ROUTES = {
    "manage/": [("/manage/", ACCOUNTS)],
    "address/": [("/address/", ACCOUNTS)],
    # The desk's owner alone: see test_manage.py.
    "demo/": [("/demo/", set()), ("POST /demo/", set())],
    "manage/check/": [("/manage/check/", set())],
    "manage/password/<n:account>/": [("POST /manage/password/1/", set())],
    "manage/stop/": [("/manage/stop/", set()), ("POST /manage/stop/", set())],
}
