from tests.support.desk.roles import ORGANISERS, STAFF, E

ROUTES = {
    E + "desk/print/": [("desk/print/", STAFF)],
    E + "desk/settings/": [("desk/settings/", ORGANISERS)],
}
