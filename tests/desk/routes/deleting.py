from tests.desk.roles import ACCOUNTS, ORGANISERS, E

ROUTES = {"deleted/": [("/deleted/", ACCOUNTS)], E + "desk/delete/": [("desk/delete/", ORGANISERS)]}
