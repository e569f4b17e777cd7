"""What people type, in Ukrainian, Russian, Spanish and English. Case, accents and punctuation are ignored."""

from judgedesk._sheets.headings import Vocabulary
from judgedesk._sheets.words import DATE_AND_JUDGE, Words

UNRATED = "unrated"

VOCABULARY = Vocabulary(
    headings=Words(
        {
            "stage": "stage, phase, етап, стадія, этап, стадия, fase, etapa",
            "game": "game, game no, game number, game id, гра, номер гри, № гри, игра, номер игры, № игры, "
            "партія, партия, partida, juego",
            "round": "round, раунд, тур, ronda",
            "table": "table, table no, стіл, номер столу, № столу, стол, номер стола, № стола, mesa",
            **DATE_AND_JUDGE,
            "seat": "seat, seat no, slot, місце, место, слот, asiento, silla",
            "player": "player, player name, nickname, nick, гравець, гравці, нік, нікнейм, нік гравця, "
            "игрок, игроки, ник, никнейм, ник игрока, jugador, jugadora, jugadores, apodo",
            "role": "role, roles, роль, ролі, роли, rol, papel",
            "result": "result, winner, winners, outcome, win, won, перемога, результат, переможець, "
            "переможці, переміг, виграв, победил, выиграл, ganó, "
            "победа, победитель, победители, resultado, ganador, ganadores, victoria",
            "first_killed": "first_killed, killed first, first kill, fk, пу, пв, перший вбитий, "
            "перший убитий, першовбитий, первый убитый, первоубиенный, первый убиенный, primer muerto, "
            "primera víctima, primer asesinado, primer eliminado",
            "best_move": "best_move, bm, кх, кращий хід, найкращий хід, лх, лучший ход, mejor jugada, mj, "
            "named black, названо чорними, названі чорні, названы черными, señalados como negros",
            "best_move_hits": "best_move_hits, hits, влучання, влучань, влучання кх, попадания, попаданий, "
            "попадания лх, aciertos",
            "best_move_points": "best_move_points, бали за кращий хід, "
            "бал за кращий хід, бали за кх, бал за кх, "
            "баллы за лучший ход, балл за лучший ход, баллы за лх, балл за лх, puntos por mejor jugada",
            "named_red": "named_red, названо червоними, названі червоні, названы красными, "
            "señalados como rojos",
            "bonus_clauses": "bonus_clauses, пункти бонусів, пункты бонусов, cláusulas de bonificación",
            "auto_extra": "auto_extra, automatic extra, ад, автодоп, автодод, автобал, автоматичний доп, "
            "автобалл, автоматический доп, extra automático",
            "extra": "extra, extras, extra points, bonus, +, ±, +/-, plus, плюс, плюси, плюсы, más, "
            "доп, допи, дод, дод бали, дод бал, доп бали, "
            "доп бал, додаткові, додаткові бали, додатковий бал, дб, бонус, допы, доп баллы, доп балл, "
            "дополнительные баллы, puntos extra, bonificación",
            "penalties": "penalties, penalty, штраф, штрафи, штрафы, штрафні бали, штрафные баллы, "
            "penalización, penalizaciones, sanción, sanciones",
            "minus": "minus, -, мінус, мінуси, минус, минусы, menos",
            "discipline": "discipline, !, дисципліна, дисциплінарні, дисциплина, дисциплинарные, disciplina",
            "left": "left, вибув, вибула, вибули, выбыл, выбыла, выбыли, salió, eliminado, fuera",
            "approved_by": "approved_by, approved, погоджено, погодив, согласовано, согласовал, aprobado, "
            "aprobado por",
            "extra_approved_by": "extra_approved_by, доп погоджено, дод погоджено, доп согласовано, "
            "extra aprobado, extra aprobado por",
            "comment": "comment, comments, reason, reasons, коментар, коментарі, причина, причини, "
            "комментарий, комментарии, причины, comentario, comentarios, motivo, motivos",
            "fouls": "fouls, foul, фоли, фол, фолы, faltas",
            "points": "points, pts, бал, бали, балл, баллы, б, puntos",
        }
    ),
    vague=Words(
        {
            "seat": "#, no, n, number, номер, número, n°, puesto",
            "player": "name, ім'я, имя, nombre",
            "extra": "ли, лучший игрок, кращий гравець",
            "points": "total, всього, разом, сума, итого, всего, сумма",
        }
    ),
    required=("player", "role"),
    signed={
        ("extra", "-"): "minus",
        ("auto_extra", "-"): None,
        ("best_move", "-"): None,
        ("points", "+"): "extra",
        ("points", "-"): "minus",
        ("points", "±"): "extra",
        **{(field, sign): None for field in ("penalties", "minus", "discipline") for sign in "+±"},
    },
    optional=frozenset(("comment", "fouls")),
)

ROLE_WORDS = Words(
    {
        "citizen": "citizen, cit, civ, civilian, town, townsperson, villager, red, мирний, мирна, "
        "мирний житель, мирний мешканець, мир, мж, червоний, мирный, мирная, мирный житель, красный, "
        "ciudadano, ciudadana, civil, aldeano, rojo",
        "sheriff": "sheriff, sherif, sher, detective, шериф, шер, ш, комісар, комиссар, comisario",
        "mafia": "mafia, maf, mafioso, mafiosa, black, мафія, маф, чорний, мафия, черный, negro",
        "don": "don, godfather, дон, д, padrino",
    }
)

RESULT_WORDS = Words(
    {
        "red": "red, reds, red_win, red wins, city, town, civ, citizens, civilians, місто, червоні, мирні, "
        "мирних, мирний, мир, мирні жителі, перемога міста, перемога мирних, перемога червоних, город, "
        "красные, мирные, мирный, мирных, мирные жители, победа города, победа мирных, победа красных, "
        "rojo, rojos, ciudad, pueblo, ciudadanos, civiles",
        "black": "black, blacks, black_win, black wins, mafia, maf, мафія, мафії, маф, чорні, "
        "перемога мафії, перемога чорних, мафия, мафии, черные, победа мафии, победа черных, negro, negros",
        "draw": "draw, tie, нічия, ничья, empate, tablas",
        UNRATED: "unrated, not rated, не рейтинг, нерейтингова, поза рейтингом, без рейтингу, нерейтинговая, "
        "вне рейтинга, без рейтинга, no puntuable, sin puntuar, amistosa",
        "won": "won, win, winner, w, перемога, виграв, виграла, виграш, переміг, перемогла, победа, выиграл, "
        "выиграла, выигрыш, победил, победила, victoria, ganó, gana, ganador, ganada",
        "lost": "lost, loss, lose, loser, l, поразка, програв, програла, програш, поражение, проиграл, "
        "проиграла, проигрыш, derrota, perdió, pierde, perdedor, perdida",
    }
)

STAGE_WORDS = Words(
    {
        "qualifying": "qualifying, qualification, qualifier, qualifiers, main, відбір, відбірковий, "
        "відбіркова, отборочная, "
        "відбіркові, відбірковий етап, кваліфікація, основний, основна, отбор, отборочный, отборочные, "
        "отборочный этап, квалификация, основной, clasificatoria, clasificatorio, clasificación, previa, "
        "fase previa",
        "final": "final, finals, фінал, фінальний, фінальний етап, финал, финальный, финальный этап, "
        "fase final, finales, фінальна, фінальні, фінали, фіналу, финальная, финальные, финалы, финала",
    }
)

# Only in the column “stage”: in a title, the word may as well be the name of the whole event.
SEMIFINAL_WORDS = Words(
    {
        "semifinal": "semifinal, semifinals, semi, semis, півфінал, півфінали, півфінальний, півфінальна, "
        "полуфинал, полуфиналы, полуфинальный, полуфинальная, semifinales"
    }
)

BESIDE_A_STAGE = Words(
    {
        True: "game, games, table, round, stage, no, the, of, гра, ігри, стіл, тур, раунд, етап, серія, "
        "частина, игра, игры, стол, этап, серия, часть, partida, partidas, juego, mesa, ronda, fase, de, la, "
        "grand, gran, гранд"
    }
)

SUMMARY_WORDS = Words(
    {
        True: "standings, summary, ranking, totals, підсумки, підсумок, рейтинг, підсумкова таблиця, "
        "турнірна таблиця, итоги, итог, итоговая таблица, турнирная таблица, resumen, totales"
    }
)

# Any of these in the column of approvals says that there is none yet.
NOT_APPROVED = Words(
    {
        True: "not, pending, waiting, awaiting, wait, tbd, tbc, todo, requested, rejected, denied, refused, "
        "declined, unapproved, не, ні, немає, очікує, очікується, очікуємо, очікування, чекає, чекаємо, "
        "розгляді, потрібно, треба, відхилено, відмовлено, відмова, нет, ожидает, ожидается, ожидание, ждем, "
        "ждет, рассмотрении, нужно, отклонено, отказано, отказ, no, pendiente, espera, esperando, falta, "
        "rechazado, rechazada, denegado, denegada"
    }
)
