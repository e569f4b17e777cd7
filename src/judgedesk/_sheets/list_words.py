"""The words of lists of people, in English, Ukrainian, Russian and Spanish."""

from typing import Literal

from judgedesk._sheets.words import Words

Section = Literal["players", "waiting", "judges", "absent"]

SECTIONS = Words[Section](
    {
        "players": "players, participants, entries, main list, гравці, учасники, основа, основний склад, "
        "основний список, игроки, участники, основной состав, jugadores, participantes, inscritos, "
        "titulares",
        "waiting": "reserve, reserves, reserve list, waiting, waiting list, wait list, substitutes, subs, "
        "резерв, у резерві, в резерві, резервні, запас, у запасі, в запасі, запасні, запасні гравці, "
        "черга, очікування, список очікування, лист очікування, в резерве, в запасе, запасные, очередь, "
        "лист ожидания, список ожидания, reserva, reservas, lista de reserva, lista de reservas, "
        "suplentes, espera, en espera, lista de espera",
        "judges": "judges, referees, hosts, staff, organisers, organizers, судді, суддівство, ведучі, "
        "організатори, судьи, ведущие, организаторы, árbitros, arbitraje, jueces, organizadores, "
        "organización",
        "absent": "not coming, withdrawn, cancelled, canceled, spectators, не прийдуть, не грають, "
        "знялися, глядачі, не придут, не играют, снялись, зрители, bajas, no vienen, retirados, "
        "espectadores",
    }
)
"""Alone on a line, these head a part of a list."""

LABELS = Words[Section](
    {
        "players": "player, entered, confirmed, гравець, учасник, игрок, участник, jugador, jugadora, "
        "inscrito, titular, confirmado",
        "waiting": "substitute, запасний, запасна, резервний, запасной, запасная, suplente",
        "judges": "judge, head judge, referee, host, organiser, organizer, суддя, головний суддя, ведучий, "
        "ведуча, організатор, судья, главный судья, ведущий, ведущая, организатор, árbitro, árbitra, "
        "árbitro principal, juez, jueza, organizador, organizadora",
        "absent": "left, dropped, spectator, не прийде, не грає, знявся, знялася, відмова, глядач, "
        "не придет, снялся, снялась, отказ, зритель, baja, no viene, retirado, retirada, cancelado, "
        "espectador",
    }
)
"""These say what one person is. Alone on a line they may be a nickname, so there they need a colon."""

FREE_PLACE = Words(
    {True: "free, open, empty, vacant, вільно, вільне, вільне місце, свободно, libre, plaza libre, vacante"}
)

NO_TEAM = Words(
    {
        True: "no, none, no team, n/a, solo, individual, ?, 0, ні, нема, немає, без команди, соло, нет, "
        "без команды, ninguno, ninguna, sin equipo, no tengo"
    }
)

OF_A_TITLE = Words(
    {
        True: "tournament, list, cup, league, championship, entries, players, participants, judges, torneo, "
        "lista, listado, copa, liga, campeonato, inscritos, jugadores, participantes, árbitros, турнір, "
        "турніру, список, кубок, ліга, чемпіонат, гравці, гравців, учасники, учасників, судді, турнир, "
        "турнира, лига, чемпионат, игроки, игроков, участники, участников, судьи"
    }
)

HEADING_WORDS = Words(
    {
        "nickname": "nickname, nicknames, nick, nicks, alias, нік, ніки, ніком, нікнейм, нікнейми, "
        "нікнеймом, псевдонім, псевдо, позивний, прізвисько, ник, ники, ником, никнейм, никнеймом, "
        "псевдоним, apodo, apodos, seudónimo",
        "player": "player, players, participant, participants, гравець, гравці, гравця, учасник, учасники, "
        "учасника, игрок, игроки, игрока, участник, участники, участника, jugador, jugadora, jugadores, "
        "participante, participantes",
        "name": "name, names, ім'я, імена, піб, имя, имена, фио, nombre, nombres",
        "surname": "surname, last, family, прізвище, фамилия, apellido, apellidos",
        "judge": "judge, judges, referee, referees, суддя, судді, судья, судьи, árbitro, árbitros, juez, "
        "jueces",
        "team": "team, команда, команди, команды, equipo",
        "club": "club, city, клуб, клубу, клуба, місто, город, ciudad",
        "status": "status, role, статус, роль, estado, rol",
        "number": "#, no, n, nº, num, number, номер, número, пп, зп",
        "other": "timestamp, email, mail, phone, telegram, discord, instagram, whatsapp, позначка, пошта, "
        "пошти, телефон, телефону, телеграм, телеграмі, тг, отметка, почта, почты, телефона, телеграме, "
        "marca, correo, teléfono, captain, капітан, капітана, капитан, капитана, capitán, deck, колода, "
        "колоди, mazo",
        "filler": "your, full, first, real, game, gaming, in, and, or, the, of, s, ваш, ваше, ваша, твій, "
        "твоє, повне, ігровий, ігрове, та, і, й, або, у, в, грі, назва, полное, игровой, игровое, и, или, "
        "игре, название, tu, tus, su, completo, y, o, de, del, en, el, juego",
    }
)
"""What each word of a heading says of its column."""
