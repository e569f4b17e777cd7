"""Everything that people would have typed, in each language. All of it is made up."""

from typing import NamedTuple


class Names(NamedTuple):
    cup: str
    gala: str
    open: str
    masters: str
    club: str
    hall: str
    shop: str
    about: str
    card: str
    seasons: tuple[str, str, str]
    teams: list[str]
    judges: list[str]
    """The last is the head judge."""
    mafia: list[str]
    swiss: list[str]


def _each(names: str) -> list[str]:
    return names.split()


NAMES = {
    "en": Names(
        cup="Owl Cup",
        gala="Moonlight Trophy",
        open="Monolith Open",
        masters="Tower Masters",
        club="Night Lantern Club",
        hall="Nowhere Hall",
        shop="The Paper Dragon",
        about="The people, places and results here are made up.",
        card="Made-up card",
        seasons=("The first season", "The second season", "The third season"),
        teams=_each("Foxes Badgers Wolves Otters Bisons Hares Beavers Bears Moles Stags"),
        judges=_each("Falcon Raven Kestrel Heron"),
        mafia=_each(
            "Owl Comet Hedgehog Maple Thunder Pixel Stork Juniper Ember Whisper Orbit Rowan Nova Breeze Echo "
            "Lynx Amber Aurora Fjord Bumblebee Pepper Sparrow Domino Willow Quartz Tango Clover Marmot "
            "Saffron Zephyr"
        ),
        swiss=_each(
            "Eagle Mist Gale Dune Barley Beacon Egret Ivy Ibex Thistle Panther Tide Walnut Osprey Elm Slate "
            "Bramble Acorn Sorrel"
        ),
    ),
    "uk": Names(
        cup="Кубок Сови",
        gala="Місячний трофей",
        open="Кубок Моноліту",
        masters="Майстри Вежі",
        club="Клуб «Нічний ліхтар»",
        hall="Зала «Ніде»",
        shop="Паперовий дракон",
        about="Люди, місця й результати тут вигадані.",
        card="Вигадана карта",
        seasons=("Перший сезон", "Другий сезон", "Третій сезон"),
        teams=_each("Лиси Борсуки Вовки Видри Зубри Зайці Бобри Ведмеді Кроти Олені"),
        judges=_each("Сокіл Крук Беркут Чапля"),
        mafia=_each(
            "Сова Комета Їжак Клен Гроза Піксель Лелека Ялівець Жарина Тиша Орбіта Калина Іскра Вітер Луна "
            "Рись Бурштин Зоря Фіорд Бджола Перчик Горобець Доміно Верба Кварц Танго Барвінок Бабак "
            "Шафран Зефір"
        ),
        swiss=_each(
            "Орел Імла Буревій Дюна Колос Маяк Журавка Плющ Сарна Будяк Пантера Хвиля Горіх Скопа Явір "
            "Кремінь Ожина Жолудь Щавель"
        ),
    ),
    "es": Names(
        cup="Copa del Búho",
        gala="Trofeo Luna Llena",
        open="Abierto del Monolito",
        masters="Maestros de la Torre",
        club="Club El Farol",
        hall="Sala Ninguna Parte",
        shop="El Dragón de Papel",
        about="Las personas, los lugares y los resultados son inventados.",
        card="Carta inventada",
        seasons=("Primera temporada", "Segunda temporada", "Tercera temporada"),
        teams=_each("Zorros Tejones Lobos Nutrias Bisontes Liebres Castores Osos Topos Ciervos"),
        judges=_each("Halcón Cuervo Azor Grulla"),
        mafia=_each(
            "Búho Cometa Erizo Arce Trueno Píxel Cigüeña Enebro Brasa Susurro Órbita Serbal Chispa Brisa Eco "
            "Gineta Ámbar Alba Fiordo Abejorro Pimienta Gorrión Dominó Mimbre Cuarzo Tango Trébol Marmota "
            "Azafrán Céfiro"
        ),
        swiss=_each(
            "Águila Bruma Cierzo Duna Espiga Faro Garza Hiedra Íbice Jara Lince Marea Nogal Ñandú Olmo "
            "Pizarra Quejigo Roble Sauce"
        ),
    ),
}
