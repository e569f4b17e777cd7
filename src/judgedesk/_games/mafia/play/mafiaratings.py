"""Turns what each player did in a mafiaratings log into steps, and holds them to the recorded end."""

from decimal import Decimal
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem, RefusedError, refusal
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.log import Played, Replay, moment
from judgedesk._games.mafia.play.state import LAST_FOUL, Settings
from judgedesk._games.mafia.play.steps import Seat

T = TypeVar("T")

Round = Annotated[int, Meta(ge=0, le=100)]
_ROLES: dict[str, Any] = {"civ": "citizen", "sheriff": "sheriff", "maf": "mafia", "don": "don"}
_WINNERS = {"civ": "red", "maf": "black", "tie": "draw"}
# The parts of a round, in order. Any other time is in its night.
_PARTS = {"night kill speaking": 1, "speaking": 2, "voting": 3, "day kill speaking": 4}


class Moment(Struct, rename="camel"):
    round: Round = 0
    time: str = ""
    speaker: Seat | None = None
    voting_round: Round = 0


class Death(Struct):
    round: Round
    type: Literal["day", "night", "warnings", "techFouls", "kickOut", "teamKickOut", "giveUp"]
    time: Moment | None = None


class Player(Struct):
    name: str = ""
    role: Literal["civ", "sheriff", "maf", "don"] = "civ"
    death: Death | None = None
    warnings: Annotated[int, Meta(ge=0, le=10)] | Annotated[list[Moment], Meta(max_length=10)] = 0
    legacy: steps.Seats = ()
    bonus: Any = None
    don: Round | None = None
    sheriff: Round | None = None
    nominating: tuple[Annotated[int, Meta(ge=-10, le=10)] | None, ...] = ()
    voting: tuple[Seat | list[Seat | bool | None] | None, ...] = ()
    shooting: tuple[Annotated[int, Meta(ge=-1, le=10)] | None, ...] = ()


class Log(Struct):
    winner: Literal["civ", "maf", "tie"]
    players: Annotated[list[Player], Meta(min_length=10, max_length=10)]


def _at(entries: tuple[T, ...] | list[T], index: int) -> T | None:
    return entries[index] if index < len(entries) else None


def _contradiction(where: Text, what: Text) -> RefusedError:
    return refusal(
        "illegal_step", Joined(": ", where, what), Msg("The log contradicts itself; correct it there.")
    )


def replayed(log: Log, settings: Settings) -> Played:
    return _Follower(log, settings).played()


class _Follower:
    def __init__(self, log: Log, settings: Settings) -> None:
        self._log = log
        self._seats = dict(enumerate(log.players, start=1))
        self._replay = Replay(settings, settings)
        self._incidents = [each for seat, player in self._seats.items() for each in _incidents(seat, player)]
        self._incidents.sort(key=lambda each: (each[0].round, _PARTS.get(each[0].time, 0)))
        self._ballots = 0

    def played(self) -> Played:
        replay = self._replay
        self._refuse_acts_of_the_dead()
        replay.take(steps.Deal(tuple(_ROLES[player.role] for player in self._log.players)), Msg("the deal"))
        while replay.state.phase != "over":
            if due := next((each for each in self._incidents if self._is_due(each[0])), None):
                self._incidents.remove(due)
                replay.take(due[1], Msg("seat {seat}", seat=due[2]))
            else:
                self._play_on()
        self._compare_the_end()
        names = [player.name or str(seat) for seat, player in self._seats.items()]
        return replay.played(names, [player.bonus for player in self._log.players])

    def _is_due(self, when: Moment) -> bool:
        state = self._replay.state
        part = (
            0
            if state.is_night()
            else 2
            if state.phase == "speech"
            else 3
            if state.phase != "last_word"
            else 1
            if state.is_morning
            else 4
        )
        now, then = (state.day, part), (when.round, _PARTS.get(when.time, 0))
        if now != then:
            return now > then
        if part == 3:
            return when.voting_round <= self._ballots
        return part != 2 or when.speaker not in state.queue[1:]

    def _play_on(self) -> None:
        replay, state = self._replay, self._replay.state
        if state.phase == "speech":
            self._speech(state.queue[0])
        elif state.phase == "vote":
            self._vote()
        elif state.phase == "lift":
            lifts = [self._ballots_of(seat)[-1:] for seat in self._seats]
            hands = tuple(seat for seat, last in enumerate(lifts, start=1) if last and last[0] is True)
            is_kept = any(last and isinstance(last[0], bool) for last in lifts)
            replay.take(
                steps.Lift(hands, None if is_kept else state.tied[0] in self._died("day")),
                Msg("the vote to lift"),
            )
        elif state.phase == "shot":
            self._shoot()
        elif state.phase in ("don", "sheriff"):
            checked = [
                seat for seat, player in self._seats.items() if getattr(player, state.phase) == state.day
            ]
            replay.take(steps.Check(next(iter(checked), None)), Msg("a check"))
        elif state.phase == "best_move":
            replay.take(steps.BestMove(self._seats[state.queue[0]].legacy), Msg("the best move"))
        else:
            replay.take(steps.Next())

    def _died(self, how: str) -> list[int]:
        day = self._replay.state.day
        return [
            seat
            for seat, each in self._seats.items()
            if each.death and (each.death.round, each.death.type) == (day, how)
        ]

    def _speech(self, speaker: int) -> None:
        replay, state = self._replay, self._replay.state
        self._ballots = 0
        if named := _at(self._seats[speaker].nominating, state.day):
            replay.take(steps.Nominate(abs(named)), Msg("seat {seat}", seat=speaker))
            if named < 0:
                replay.take(steps.Withdraw(), Msg("seat {seat}", seat=speaker))
        # Some clubs record only who left.
        if (
            len(state.queue) == 1
            and not any(each.nominating for each in self._log.players)
            and (out := self._died("day"))
        ):
            replay.take(steps.Override(out=tuple(out)), Msg("a vote"))
        if replay.state.phase == "speech" and replay.state.day == state.day:
            replay.take(steps.Next())

    def _ballots_of(self, seat: int) -> list[Any]:
        entry = _at(self._seats[seat].voting, self._replay.state.day)
        return entry if isinstance(entry, list) else [entry]

    def _vote(self) -> None:
        replay, state = self._replay, self._replay.state
        chosen = {
            seat: vote
            for seat in self._seats
            if (vote := _at(self._ballots_of(seat), self._ballots)) and vote is not True
        }
        for seat, vote in chosen.items():
            if vote not in state.queue or seat in state.left:
                raise _contradiction(
                    replay.where(),
                    Msg("Seat {seat} cannot vote against seat {other} here.", seat=seat, other=vote),
                )
        for nominee in state.queue[:-1]:
            replay.take(
                steps.Vote(tuple(seat for seat, vote in chosen.items() if vote == nominee)), Msg("a vote")
            )
        self._ballots += 1

    def _shoot(self) -> None:
        """A black with no entry went along with the others. With none at all, the victim's record decides."""
        state = self._replay.state
        self._compare_who_left(before=state.day)
        entries = {
            seat: shot
            for seat, each in self._seats.items()
            if (shot := _at(each.shooting, state.day - 1)) is not None
        }
        target = next(iter(entries.values() or self._died("night")), 0)
        shots = dict.fromkeys(state.blacks(), target) | entries
        self._replay.take(
            steps.Shoot({seat: shot for seat, shot in shots.items() if shot > 0}), Msg("the shot")
        )

    def _refuse_acts_of_the_dead(self) -> None:
        for seat, player in self._seats.items():
            if death := player.death:
                first = death.round + (death.type != "night")
                acts = [
                    day
                    for entries in (player.nominating, player.voting)
                    for day, act in enumerate(entries)
                    if act and day >= first
                ]
                if acts:
                    raise _contradiction(
                        moment(min(acts), at_night=False), Msg("Seat {seat} is out of the game.", seat=seat)
                    )

    def _compare_who_left(self, before: int) -> None:
        kinds = {
            "killed": "night",
            "voted_out": "day",
            "lifted": "day",
            "put_out": "day",
            "removed": "",
            "forfeit": "",
        }
        story = reversed(self._replay.state.story)
        found = {
            seat: (each.day, kinds[each.kind]) for each in story if each.kind in kinds for seat in each.seats
        }
        for seat, player in self._seats.items():
            death, ours = player.death, found.get(seat)
            theirs = (
                (death.round, death.type if death.type in ("day", "night") else "")
                if death and death.type != "giveUp"
                else None
            )
            # An offence in one's own last word is recorded instead of the vote or the shot.
            agrees = ours == theirs or (ours and theirs and ours[0] == theirs[0] and not theirs[1])
            if not agrees and (first := min(each for each in (ours, theirs) if each))[0] < before:
                what = Msg("The play puts seat {seat} out here, but its record does not.", seat=seat)
                if first != ours:
                    what = Msg(
                        "The record of seat {seat} says that they left here, but the play does not.",
                        seat=seat,
                    )
                raise _contradiction(moment(first[0], at_night=first[1] == "night"), what)

    def _compare_the_end(self) -> None:
        state = self._replay.state
        self._compare_who_left(before=10**6)
        if state.result != _WINNERS[self._log.winner]:
            raise _contradiction(
                self._replay.where(),
                Msg(
                    "The play ends as {result}, but the winner is given as {winner}.",
                    result=state.result,
                    winner=self._log.winner,
                ),
            )
        for seat, player in self._seats.items():
            if player.legacy and not (seat == state.first_killed and state.best_move):
                cause = Msg(
                    "Under these rules seat {seat} has no best move, so theirs is left out.", seat=seat
                )
                self._replay.warnings.append(Problem("forbidden_by_setting", cause, clause="play"))


def _incidents(seat: int, player: Player) -> list[tuple[Moment, steps.Step, int]]:
    """Fouls and removals. With no moment given, fouls come first, and a removal before that day's vote."""
    death = player.death
    timed = (
        player.warnings
        if isinstance(player.warnings, list)
        else [Moment()] * min(player.warnings, LAST_FOUL - 1)
    )
    found: list[tuple[Moment, steps.Step, int]] = [
        (when, steps.Foul(seat), seat) for when in timed[:LAST_FOUL]
    ]
    if (
        death is None
        or death.type in ("day", "night")
        or (death.type == "warnings" and len(found) == LAST_FOUL)
    ):
        return found
    has_voted = bool(_at(player.voting, death.round))
    when = death.time or Moment(
        death.round,
        "day kill speaking" if has_voted else "speaking",
        seat if _at(player.nominating, death.round) else None,
    )
    team: steps.Team = "black" if player.role in ("maf", "don") else "red"
    endings: dict[str, steps.Step] = {"teamKickOut": steps.Forfeit(seat), "giveUp": steps.Concede(team)}
    return [*found, (when, endings.get(death.type, steps.Remove(seat)), seat)]


def amounts_of(bonus: object) -> tuple[list[Decimal], list[str]]:
    """A bonus's numbers, and its words, which mean nothing under our rulebook."""
    items = bonus if isinstance(bonus, list) else [] if bonus is None else [bonus]
    numbers = [each for each in items if isinstance(each, int | Decimal) and not isinstance(each, bool)]
    return list(map(Decimal, numbers)), [str(each) for each in items if each not in numbers]
