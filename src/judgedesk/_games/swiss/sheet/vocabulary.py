"""What people type, in Spanish, English, Ukrainian and Russian. Case, accents and punctuation are ignored."""

import re

from judgedesk._games.swiss.record import PLAYOFF
from judgedesk._sheets import cells
from judgedesk._sheets.headings import Vocabulary
from judgedesk._sheets.words import Words

MOST_ROUNDS = 1000

_PLAYER = "player, jugador, jugadora, nombre, name, гравець, игрок, учасник, участник"
_SCORE = "score, points, total, casualties, bajas, puntos, втрати, очки, бали, рахунок, потери, баллы, счет"
_RIVAL = "rival, oponente, contrincante, opponent, суперник, суперника, соперник, соперника"


def _with(words: str, endings: str) -> str:
    return ", ".join(f"{word} {ending}" for word in words.split(",") for ending in endings.split(","))


VOCABULARY = Vocabulary(
    headings=Words(
        {
            "round": "round, rnd, ronda, jornada, раунд, тур",
            "table": "table, mesa, стіл, стол",
            "player_a": _with(_PLAYER, "a, 1") + ", local",
            "player_b": _with(_PLAYER, "b, б, 2") + f", {_RIVAL}, visitante",
            "score_a": _with(
                _SCORE, "a, 1, jugador 1, jugador a, j1, jugador, player 1, player a, гравця, игрока"
            ),
            "score_b": _with(_SCORE, f"b, б, 2, jugador 2, jugador b, j2, player 2, player b, {_RIVAL}"),
            "score": "result, resultado, marcador, результат",
            "winner": "winner, ganador, ganadora, vencedor, переможець, победитель",
            "forfeit": "forfeit, forfeited, sanción, sancionado, incomparecencia, derrota técnica, "
            "технічна поразка, техпоразка, техническое поражение",
            "expelled": "expelled, disqualified, expulsado, expulsada, expulsión, descalificado, "
            "descalificada, вилучений, вилучено, дискваліфікований, исключен, дисквалифицирован",
        }
    ),
    vague=Words({"player_a": _PLAYER, "score_a": _SCORE}),
    required=("player_a", "player_b"),
    twins={"player_a": "player_b", "score_a": "score_b"},
)

BYE = Words(
    {
        True: "bye, nobody, no one, none, no opponent, descansa, descanso, libre, exento, exenta, nadie, "
        "ninguno, sin rival, sin oponente, бай, вільний, вільна, відпочиває, немає, без суперника, "
        "немає суперника, свободен, свободна, отдыхает, без соперника, нет соперника"
    }
)
BOTH = Words({True: "both, ambos, ambas, los dos, обидва, обидві, обоє, оба, обе"})
DRAW = Words({True: "draw, tie, empate, tablas, нічия, ничья"})
_PLAYOFF = Words(
    {True: "playoff, playoffs, tiebreak, desempate, плей-оф, плей-офф, перегравання, переигровка"}
)
# What may follow a round's name: “(16:00)”, “ - sábado”, “ 26.09”.
_REMARK = re.compile(r"\s*\(.*|(?:[,:]|\s[-–—·|])\s.*|\s+\d\d?[:./h]\d\d.*", re.DOTALL)
_LONGEST_TITLE = 200


def round_number(cell: str, *, titled: bool = False) -> int | None:
    """Reads 3, R3, Ronda 3 and 3ª. A title must have the word, and may have a remark after it."""
    number = _round_number(cell, titled=titled)
    if number is None and len(cell) <= _LONGEST_TITLE and (remark := _REMARK.search(cell)):
        return _round_number(cell[: remark.start()], titled=True)
    return number


def _round_number(cell: str, *, titled: bool) -> int | None:
    if _PLAYOFF.meaning(cell):
        return PLAYOFF
    number = None if titled else cells.whole_number(cell)
    if number is None and (
        found := re.fullmatch(r"(\D*?)[\W_]*(\d{1,4})(?:[ªº°]|-?[йя])?\W*(\D*)", cell.strip())
    ):
        word = found[1] + found[3]
        if (
            VOCABULARY.field(word) == "round"
            or word.upper() == "R"
            or (not word and not titled and "-" not in cell)
        ):
            number = int(found[2])
    return number if number is not None and 1 <= number <= MOST_ROUNDS else None
