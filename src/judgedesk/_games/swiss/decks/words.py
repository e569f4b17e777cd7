"""The game's kinds of card and its factions, and people's words for them."""

from typing import Literal

from judgedesk._core.i18n import Msg, Text
from judgedesk._sheets.headings import Vocabulary
from judgedesk._sheets.words import Words

CardType = Literal["action", "troop", "ability", "monolith"]
Faction = Literal["light", "magic", "dark", "mercenaries"]

TYPE_NAMES: dict[CardType, Text] = {
    "action": Msg("Actions", context="cards"),
    "troop": Msg("Troops"),
    "ability": Msg("Abilities"),
    "monolith": Msg("Monoliths"),
}
FACTION_NAMES: dict[str, Text] = {
    "light": "Campeones de la Luz",
    "magic": "Señores de la Magia",
    "dark": "Caballeros Oscuros",
    "mercenaries": "Mercenarios",
}

_ONE: dict[CardType, str] = {
    "action": "action, acción, дія, действие",
    "troop": "troop, unit, tropa, unidad, військо, загін, войско, отряд",
    "ability": "ability, skill, habilidad, здібність, вміння, уміння, навичка, способность",
    "monolith": "monolith, monolito, моноліт, монолит",
}
_SEVERAL: dict[CardType, str] = {
    "action": "actions, acciones, дії, дій, действия",
    "troop": "troops, units, tropas, unidades, війська, військ, загони, войска, отряды",
    "ability": "abilities, skills, habilidades, здібності, навички, способности",
    "monolith": "monoliths, monolitos, моноліти, монолиты",
}
TYPES = Words({kind: f"{_ONE[kind]}, {_SEVERAL[kind]}" for kind in _ONE})
SECTIONS = Words(
    {
        True: ", ".join(_SEVERAL.values()) + ", cards, cartas, карти, карт, карты, total, разом, всього, "
        "усього, итого, deck, mazo, baraja, колода"
    }
)
"""What heads a part of a deck's list, or all of it."""

EVERY = "all"
FACTIONS = Words(
    {
        "light": "light, Campeones de la Luz, campeones, luz, Champions of Light, Champions of the Light, "
        "champions, світло, Чемпіони Світла, Поборники Світла",
        "magic": "magic, Señores de la Magia, señores, magia, Lords of Magic, магія, Володарі Магії",
        "dark": "dark, Caballeros Oscuros, caballeros, oscuros, oscuridad, Dark Knights, темрява, темні, "
        "Темні Лицарі",
        "mercenaries": "mercenaries, mercenary, mercenarios, mercenario, найманці",
        EVERY: "all, any, neutral, common, *, todas, todos, cualquiera, común, comunes, neutra, усі, всі, "
        "будь-яка, нейтральна, спільна, все",
    }
)

_HEADINGS = Words(
    {
        "id": "id, ids, card id, id card, id carta, id de carta, id de la carta, identificador, código, "
        "code, id карти, ід, код, ідентифікатор",
        "name": "name, card name, nombre, nombre de la carta, назва, назва карти, название",
        "type": "type, card type, kind, tipo, tipo de carta, clase, тип, тип карти, вид",
        "cost": "cost, points, resources, resource points, coste, costo, puntos, recursos, "
        "puntos de recursos, puntos de recurso, pr, вартість, ціна, очки, ресурси, очки ресурсів, стоимость",
        "factions": "faction, factions, facción, facciones, фракція, фракції, фракция, фракции",
        "preset": "preset, basic, basic deck, starter, básico, mazo básico, базова, базова колода",
        "copies": "count, copies, quantity, qty, cantidad, cant, copias, unidades, uds, кількість, к-сть, "
        "копії, количество",
    }
)
_NUMBERS = Words({"id": "#, n, no, nº, num, number, card number, número, núm, номер, номер карти"})
COLUMNS = Vocabulary(_HEADINGS, _NUMBERS, ("id", "type"), optional=frozenset({"name", "copies"}))
