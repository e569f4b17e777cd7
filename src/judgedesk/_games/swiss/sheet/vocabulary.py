"""What people type, in Spanish, English, Ukrainian and Russian. Case, accents and punctuation are ignored."""

import re
from functools import cached_property

from judgedesk._games.swiss.record import MOST_ROUNDS, PLAYOFF
from judgedesk._sheets import cells
from judgedesk._sheets.headings import Vocabulary
from judgedesk._sheets.words import Words, fold

_PLAYER = "player, jugador, jugadora, nombre, name, гравець, игрок, учасник, участник"
_SCORE = "score, total, casualties, bajas, втрати, рахунок, потери, счет"
# These head the totals in some sheets, and in others the tournament points beside the totals.
_POINTS = "points, pts, puntos, очки, бали, баллы"
_TOURNAMENT_POINTS = (
    "match points, tournament points, puntos de torneo, puntos torneo, турнірні очки, турнирные очки"
)
_RIVAL = "rival, oponente, contrincante, opponent, суперник, суперника, соперник, соперника"
_SIDES = {
    "a": "a, 1, j1, p1, jugador, jugador 1, jugador a, player 1, player a, local, "
    "гравця, гравець 1, гравця 1, игрока, игрок 1, игрока 1",
    "b": "b, б, 2, j2, p2, jugador 2, jugador b, player 2, player b, visitante, "
    f"гравець 2, гравця 2, игрок 2, игрока 2, {_RIVAL}",
}
_LONGEST_HEADING = 40


def _with(words: str, endings: str) -> str:
    return ", ".join(f"{word} {ending}" for word in words.split(",") for ending in endings.split(","))


class _Headings(Words[str]):
    """Also reads a figure with its player on either side, as in “Points 1” and “Player 1 points”."""

    _figures = Words({"score": _SCORE, "points": f"{_POINTS}, {_TOURNAMENT_POINTS}"})

    @cached_property
    def _sides(self) -> dict[str, str]:
        return {fold(tag): side for side, tags in _SIDES.items() for tag in tags.split(",")}

    def meaning(self, text: str) -> str | None:
        if (whole := super().meaning(text)) or len(text) > _LONGEST_HEADING:
            return whole
        folded = fold(text)
        for at in range(1, len(folded)):
            for tag, rest in ((folded[:at], folded[at:]), (folded[at:], folded[:at])):
                if tag in self._sides and (figure := self._figures.meaning(rest)):
                    return f"{figure}_{self._sides[tag]}"
        return None


VOCABULARY = Vocabulary(
    headings=_Headings(
        {
            "round": "round, rnd, ronda, jornada, раунд, тур, round number",
            "stage": "stage, phase, round type, fase, etapa, етап, стадія, фаза, этап, стадия",
            "table": "table, mesa, стіл, стол",
            "player_a": _with(_PLAYER, "a, 1") + ", local, p1, j1, player 1 name",
            "player_b": _with(_PLAYER, "b, б, 2") + f", {_RIVAL}, visitante, p2, j2, player 2 name",
            "score": "result, resultado, marcador, результат",
            "winner": "winner, ganador, ganadora, vencedor, переможець, победитель",
            "loser": "loser, perdedor, perdedora, переможений, проигравший",
            "forfeit": "forfeit, forfeited, sanción, sancionado, incomparecencia, derrota técnica, "
            "технічна поразка, техпоразка, техническое поражение",
            "expelled": "expelled, disqualified, expulsado, expulsada, expulsión, descalificado, "
            "descalificada, вилучений, вилучено, дискваліфікований, исключен, дисквалифицирован",
        }
    ),
    vague=Words({"player_a": _PLAYER, "score_a": _SCORE, "points_a": f"{_POINTS}, {_TOURNAMENT_POINTS}"}),
    required=("player_a", "player_b"),
    twins={"player_a": "player_b", "score_a": "score_b", "points_a": "points_b"},
    optional=frozenset({"stage", "loser"}),
)


def is_of_tournament_points(heading: str) -> bool:
    return any(fold(words) in fold(heading) for words in _TOURNAMENT_POINTS.split(","))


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
