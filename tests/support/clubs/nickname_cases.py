"""What a search finds, in Python and in the browser alike."""

NICKNAMES = ("Сова", "Їжак", "Búho", "Peña", "Comet", "Дон Кіхот", "Ельф", "Д'Артаньян", "Жук")

FOUND = {
    "сОВА": {"Сова"},
    "cova": set(),  # neither its shape nor its sound
    "COBA": {"Сова"},  # Latin letters that look the same
    "cjdf": {"Сова"},  # the keys of Сова, on a Latin layout
    "сщьуе": {"Comet"},  # and the other way round
    "]`fr": set(),
    "];fr": {"Їжак"},
    "}:FR": {"Їжак"},  # with Shift held
    "tkmaq": set(),
    "tkma": {"Ельф"},
    "sova": {"Сова"},
    "zhuk": {"Жук"},
    "buho": {"Búho"},
    "pena": {"Peña"},
    "кіхот дон": {"Дон Кіхот"},
    "д’арт": {"Д'Артаньян"},
    "": set(NICKNAMES),
}
