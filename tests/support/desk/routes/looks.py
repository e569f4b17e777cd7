from tests.support.desk.roles import ALL, ORGANISERS, E

ROUTES = {
    E + "desk/look/": [("desk/look/", ORGANISERS)],
    "static/<slug:version>/accents/<slug:colour>.css": [("/static/1/accents/c8202f.css", ALL)],
    # See tests/desk/clubs/test_looks.py.
    E + "players/<n:entrant>/photo/": [],
    E + "images/<slug:digest>/<slug:size>.webp": [],
    "c/<slug:slug>/manage/look/": [],
    "c/<slug:slug>/players/<n:number>/photo/": [],
    "c/<slug:slug>/images/<slug:digest>/<slug:size>.webp": [],
}
