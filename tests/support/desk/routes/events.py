from tests.support.desk.roles import ACCOUNTS, ALL, API, JUDGES, ORGANISERS, SENIORS, STAFF, E

ROUTES = {
    "": [("/", ALL)],
    "past/<n:page>/": [("/past/1/", ALL)],
    "healthz": [("/healthz", ALL)],
    "static/<slug:version>/<str:name>": [("/static/1/desk.css", ALL)],
    "gallery/": [("/gallery/", ALL)],
    "sign-in/": [("/sign-in/", ALL)],
    "sign-out/": [("/sign-out/", set())],
    "invite/": [("POST /invite/", set())],
    "join/<slug:token>/": [("/join/unknown/", set())],
    "new/<slug:game>/": [("/new/mafia/", ACCOUNTS), ("/new/swiss/", ACCOUNTS)],
    "upload/": [("/upload/", ACCOUNTS)],
    E: [("", ALL), ("?round=1", ALL)],
    E + "rounds/": [("rounds/", ALL)],
    E + "rounds/<n:number>/": [("rounds/1/", ALL)],
    E + "rounds/<n:number>/<n:table>/": [("rounds/1/1/", ALL), ("rounds/2/1/", ALL)],
    E + "players/": [("players/", ALL)],
    E + "players/<n:entrant>/": [("players/1/", ALL)],
    E + "rules/": [("rules/", ALL)],
    E + "projector/": [("projector/", ALL)],
    E + "fairness/": [("mafia fairness/", ALL), ("swiss fairness/", set())],
    E + "protocol/<n:number>/<n:table>/": [
        ("mafia protocol/2/1/", SENIORS | {"judge"}),
        ("swiss protocol/2/1/", set()),
    ],
    E + "results/<n:number>/": [("swiss results/2/", JUDGES), ("mafia results/2/", set())],
    E + "do/<slug:action>/": [("do/finish/", ORGANISERS)],
    E + "desk/": [("desk/", STAFF)],
    E + "desk/ceremony/": [("desk/ceremony/", ORGANISERS)],
    E + "desk/players/": [("desk/players/", JUDGES)],
    E + "desk/staff/": [("desk/staff/", ORGANISERS)],
    E + "desk/links/<slug:kind>/<n:subject>/": [("desk/links/entrant/1/", ORGANISERS)],
    E + "desk/history/": [("desk/history/", SENIORS)],
    E + "desk/more/": [("desk/more/", STAFF)],
    E + "desk/export/<slug:form>/": [
        (f"desk/export/{form}/", ORGANISERS) for form in ("json", "xlsx", "csv", "backup")
    ],
    E + "print/<slug:paper>/": [
        *((f"print/{paper}/", STAFF) for paper in ("standings", "diplomas")),
        *((f"print/{paper}-cards/", ORGANISERS) for paper in ("staff", "player")),
        *(
            (f"mafia print/{paper}/", STAFF)
            for paper in ("seating", "seating-by-player", "protocols", "crib")
        ),
        *((f"swiss print/{paper}/", STAFF) for paper in ("pairings", "slips")),
    ],
    "api/v1/openapi.json": [("/api/v1/openapi.json", ALL)],
    "api/v1/event.schema.json": [("/api/v1/event.schema.json", ALL)],
    "api/v1/events": [("/api/v1/events", ALL)],
    API: [("api", ALL)],
    API + "/standings": [("api/standings", ALL)],
    API + "/players/<n:entrant>": [("api/players/1", ALL)],
    API + "/export": [("api/export", ORGANISERS)],
    API + "/<slug:action>": [("POST api/freeze", set())],  # a cookie never writes
}
