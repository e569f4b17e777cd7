from tests.support.desk.roles import ACCOUNTS, ORGANISERS, E

ROUTES = {
    "mirrors/": [("/mirrors/", ACCOUNTS)],
    E + "desk/mirror/": [("desk/mirror/", ORGANISERS)],
    # See tests/desk/mirror.
    "mirrors/push/": [],
    "mirrors/<slug:uid>/<slug:change>/": [],
}
