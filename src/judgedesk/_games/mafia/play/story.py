"""A played game, told day by day; and as a protocol that can be scored."""

from collections.abc import Sequence
from decimal import Decimal

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import ZERO, in_steps
from judgedesk._core.problems import Problem
from judgedesk._games.mafia.citations import Citations
from judgedesk._games.mafia.play.flow import upheld
from judgedesk._games.mafia.play.log import Played, moment
from judgedesk._games.mafia.play.mafiaratings import amounts_of
from judgedesk._games.mafia.play.state import Happening, State
from judgedesk._games.mafia.record import QUALIFYING, ROLE_NAMES, GameRecord, SeatRecord
from judgedesk._games.mafia.rules import Rules
from judgedesk._reports.report import Cell, Column, Table

_WORST_MOVE = "worstMove"
"""The mark by which a mafiaratings log withholds the automatic extra."""


def wordings(seats: object, by: object, count: object, text: str) -> dict[str, Text]:
    """A line of the story for each kind of happening. The console fills in the same ones on the phone."""
    return {
        "nominated": Msg("{by} nominates {seats}", by=by, seats=seats),
        "withdrew": Msg("{by} withdraws {seats}", by=by, seats=seats),
        "no_vote": Msg("No vote"),
        "vote_cancelled": Msg("The vote is cancelled"),
        "votes": Msg("Against {seats}: {by} ({count})", seats=seats, by=by, count=count),
        "split": Msg("A split: {seats}", seats=seats),
        "stayed": Msg("Not lifted: {seats}", seats=seats),
        "lifted": Msg("Lifted: {seats}", seats=seats),
        "voted_out": Msg("Voted out: {seats}", seats=seats),
        "spared": Msg("Most votes: {seats}. Nobody leaves on day 0", seats=seats),
        "named_black": Msg("{by} names as black: {seats}", by=by, seats=seats),
        "named_red": Msg("{by} names as red: {seats}", by=by, seats=seats),
        "killed": Msg("Killed: {seats}", seats=seats),
        "miss": Msg("A miss"),
        "don_check": Msg("The don checks {seats}", seats=seats),
        "sheriff_check": Msg("The sheriff checks {seats}", seats=seats),
        "best_move": Msg("The best move of {by}: {seats}", by=by, seats=seats),
        "foul": Msg("Foul {count} for {seats}", count=text, seats=seats),
        "technical_foul": Msg("Technical foul {count} for {seats}", count=text, seats=seats),
        **dict.fromkeys(("removed", "removed_leaving"), Msg("Removed: {seats}", seats=seats)),
        "forfeit": Msg("An offence by {seats} gives the game to the other team", seats=seats),
        "red_concedes": Msg("Red concedes"),
        "black_concedes": Msg("Black concedes"),
        "roles_corrected": Msg("The judge corrects the roles"),
        "pardoned": Msg("The judge takes a foul off {seats}", seats=seats),
        "nominees": Msg("The judge sets the nominees: {seats}", seats=seats),
        "floor": Msg("The judge gives the floor to {seats}", seats=seats),
        "put_out": Msg("The judge puts out: {seats}", seats=seats),
        **dict.fromkeys(("brought_back", "reinstated"), Msg("The judge brings back: {seats}", seats=seats)),
        "declared": Msg("The judge declares the result"),
        "note": text,
    }


def lift_hands(by: object, count: object) -> Text:
    return Msg("For the lift: {by} ({count})", by=by, count=count)


def line(each: Happening) -> Text:
    said = wordings(each.seats or "–", each.by or "–", len(each.by), each.text)[each.kind]
    has_hands = each.kind in ("lifted", "stayed") and each.by
    return Joined(". ", said, lift_hands(each.by, len(each.by))) if has_hands else said


def tables(played: Played) -> list[Table]:
    state = played.state
    seats: list[list[Cell]] = [
        [seat, player, ROLE_NAMES[role], state.fouls[seat - 1]]
        for seat, (player, role) in enumerate(zip(played.players, state.roles, strict=False), start=1)
    ]
    rows: list[list[Cell]] = []
    for at, each in enumerate(state.story):
        is_new = not at or state.story[at - 1][:2] != each[:2]
        rows.append([moment(each.day, at_night=each.at_night) if is_new else None, line(each)])
    columns = [
        Column(Msg("Seat")),
        Column(Msg("Player"), is_text=True),
        Column(Msg("Role"), is_text=True),
        Column(Msg("Fouls")),
    ]
    return [
        Table("", columns, seats),
        Table(
            Msg("The game, by seat numbers"),
            [Column(Msg("When"), is_text=True), Column(Msg("What happened"), is_text=True)],
            rows,
        ),
    ]


def broken_rules(state: State) -> list[tuple[Happening, str]]:
    """The discipline that the log shows, by the rule's name. Nothing is charged without the judge."""
    removals = [
        (each, rule)
        for each in upheld(state)
        if each.kind.startswith("removed") and each.seats
        for rule in each.text.split()
    ]
    return removals + [(each, "forfeit") for each in state.story if each.kind == "forfeit"]


def shown_penalties(state: State, cites: Citations) -> list[tuple[Happening, str]]:
    """The discipline that the log shows, by clause. A rule that the rulebook lacks is left out."""
    return [(each, clause) for each, rule in broken_rules(state) if (clause := getattr(cites, rule))]


def cited(each: Happening, cites: Citations) -> Happening:
    """A removal, with its rules as clauses."""
    if not each.kind.startswith("removed"):
        return each
    return each._replace(text=" ".join(filter(None, (getattr(cites, rule) for rule in each.text.split()))))


def _is_plain_extra(amount: Decimal, rules: Rules) -> bool:
    """Whether the rulebook allows this extra with no approval."""
    is_in_range = rules.extra_min <= amount <= rules.extra_max and amount < rules.extra_approval_from
    is_a_step = amount.copy_abs() >= rules.extra_step
    return (
        is_in_range
        and is_a_step
        and len(amount.as_tuple().digits) < 10
        and in_steps(amount, rules.extra_step)
    )


def as_game(
    played: Played, players: Sequence[str], label: str, rules: Rules
) -> tuple[GameRecord, list[Problem]]:
    state = played.state
    fix = Msg("To count it, add it in a sheet or on the desk.")
    warnings = [
        Problem(
            "penalty_not_charged",
            Msg(
                "{when}: the log shows {clause} for {player}, which is not charged without the judge.",
                when=moment(each.day, at_night=each.at_night),
                clause=clause,
                player=players[each.seats[0] - 1],
            ),
            fix,
            clause,
        )
        for each, clause in shown_penalties(state, rules.cites)
    ]
    seats = []
    for at, role in enumerate(state.roles):
        numbers, words = amounts_of(played.bonuses[at] if played.bonuses else None)
        extra = next(
            (each for each in numbers if rules.has_extras(state.result) and _is_plain_extra(each, rules)),
            ZERO,
        )
        if extra:
            numbers.remove(extra)
        withheld = bool(rules.auto_extra) and _WORST_MOVE in words
        words = [each for each in words if not (withheld and each == _WORST_MOVE)]
        if unused := [*words, *map(str, filter(None, numbers))]:
            cause = Msg(
                "The bonus “{bonus}” of {player} has no meaning under this rulebook, and is left out.",
                bonus=Joined(", ", *(each[:30] for each in unused)),
                player=players[at],
            )
            warnings.append(Problem("bonus_left_out", cause, fix, rules.cites.winner_extra))
        left = at + 1 in state.left if rules.keeps_left(state.result) else None
        seats.append(SeatRecord(role, left, extra, withheld=withheld))
    game = GameRecord(QUALIFYING, label, "", state.result, tuple(players), tuple(seats), state.first_killed)
    return game._replace(best_move=state.best_move, named_red=state.named_red), warnings
