from tests.desk.roles import ACCOUNTS

ROUTES = {"address/": [("/address/", ACCOUNTS)]}
