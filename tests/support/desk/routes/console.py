from tests.support.desk.roles import ALL, JUDGES, SENIORS, E

TABLE, ITS_JUDGES = E + "console/<n:number>/<n:table>/", SENIORS | {"judge"}

ROUTES = {
    "console/": [],
    "console/worker.js": [("/console/worker.js", ALL)],
    "console/practice/": [],
    "console/<slug:version>/<slug:lang>/": [],
    TABLE: [],
    TABLE + "steps/": [("mafia console/2/1/steps/", JUDGES), ("swiss console/2/1/steps/", set())],
    TABLE + "log/": [("mafia console/2/1/log/", ITS_JUDGES), ("swiss console/2/1/log/", set())],
    TABLE + "log.json": [],
    E + "console/overlay/": [("mafia console/overlay/", SENIORS), ("swiss console/overlay/", set())],
    "overlay/<slug:token>/": [("/overlay/unknown/", set())],
}
