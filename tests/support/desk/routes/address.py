from tests.support.desk.roles import ACCOUNTS

ROUTES = {"address/": [("/address/", ACCOUNTS)]}
