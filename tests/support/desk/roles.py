"""The roles of `Venue`, in groups."""

ORGANISERS = {"organiser", "co-organiser"}
SENIORS = ORGANISERS | {"head"}
JUDGES = SENIORS | {"judge", "other judge"}
STAFF = JUDGES | {"department"}
PLAYERS = {"player", "other player"}
INVITED = STAFF | PLAYERS | {"spectator"}
ACCOUNTS = {"organiser", "stranger"}
ALL = INVITED | {"public", "stranger"}

E, API = "e/<slug:slug>/", "api/v1/events/<slug:slug>"
