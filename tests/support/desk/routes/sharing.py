from tests.support.desk.roles import ALL, E

ROUTES = {
    E + "report/": [("report/", ALL)],
    E + "share/": [("share/", ALL)],
    E + "picture.png": [("picture.png", ALL)],
    E + "embed/": [("embed/", ALL)],
    E + "calendar.ics": [("calendar.ics", set())],  # these events have no date
}
