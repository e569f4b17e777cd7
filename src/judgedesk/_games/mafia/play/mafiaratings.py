"""Turns what each player did in a mafiaratings log into steps, and holds them to the recorded end."""

from decimal import Decimal
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem, RefusedError, refusal
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.log import Played, Replay, moment
from judgedesk._games.mafia.play.mafiaratings_log import Incident, Log, Part, entry, incidents
from judgedesk._games.mafia.play.state import Settings, State

_ROLES: dict[str, Any] = {"civ": "citizen", "sheriff": "sheriff", "maf": "mafia", "don": "don"}
_WINNERS = {"civ": "red", "maf": "black", "tie": "draw"}


def _contradiction(where: Text, what: Text) -> RefusedError:
    return refusal(
        "illegal_step", Joined(": ", where, what), Msg("The log contradicts itself; correct it there.")
    )


def replayed(log: Log, settings: Settings) -> Played:
    return _Follower(log, settings).played()


def _part(state: State) -> Part:
    if state.phase == "last_word":
        return Part.MORNING if state.is_morning else Part.LAST_WORDS
    if state.is_night():
        return Part.CHECKS if state.phase in ("don", "sheriff", "best_move") else Part.NIGHT
    return Part.SPEECHES if state.phase == "speech" else Part.VOTE


class _Follower:
    def __init__(self, log: Log, settings: Settings) -> None:
        self._log = log
        self._seats = dict(enumerate(log.players, start=1))
        self._replay = Replay(settings, settings)
        self._incidents = [
            each
            for seat, player in self._seats.items()
            for each in incidents(seat, player, settings.technical_fouls)
        ]
        self._incidents.sort(key=lambda each: (each.when.round, each.when.part(), each.when.order))
        self._exits = {each.seat: each.when for each in self._incidents if each.puts_out}
        self._spoken: set[tuple[int, int]] = set()
        """The days and seats whose nomination has been taken."""
        self._ballots = 0

    def played(self) -> Played:
        replay = self._replay
        self._refuse_acts_of_the_dead()
        replay.take(steps.Deal(tuple(_ROLES[player.role] for player in self._log.players)), Msg("the deal"))
        while replay.state.phase != "over":
            if due := next(filter(self._is_due, self._incidents), None):
                self._take(due)
            else:
                self._play_on()
        for late in self._incidents:
            if late.puts_out and late.when.part() is Part.END and late.seat not in replay.state.left:
                replay.take(steps.Override(out=(late.seat,)), Msg("seat {seat}", seat=late.seat))
        self._compare_the_end()
        names = [player.name or str(seat) for seat, player in self._seats.items()]
        return replay.played(names, [player.bonus for player in self._log.players])

    def _left_in_the_vote(self) -> list[int]:
        today = (self._replay.state.day, Part.VOTE)
        return [seat for seat, when in self._exits.items() if (when.round, when.part()) == today]

    def _is_due(self, incident: Incident) -> bool:
        state, when = self._replay.state, incident.when
        part = when.part()
        if part is Part.END:
            return bool(state.result)
        if state.phase == "speech" and when.round == state.day:
            has_nominated = (state.day, state.queue[0]) in self._spoken
            if part is Part.SPEECHES:  # a speaker may nominate someone who is removed during that speech
                return has_nominated if when.speaker == state.queue[0] else when.speaker not in state.queue
            if part is Part.BEFORE_THE_VOTE or (
                part is Part.VOTE and incident.seat in self._left_in_the_vote()
            ):
                return has_nominated and len(state.queue) == 1
        now, then = (state.day, _part(state)), (when.round, part)
        if now == then and part is Part.VOTE:
            return when.voting_round <= self._ballots
        return now >= then

    def _take(self, incident: Incident) -> None:
        replay, state, seat = self._replay, self._replay.state, incident.seat
        self._incidents.remove(incident)
        if isinstance(incident.step, steps.Override) and state.is_leaving(seat):
            return
        if incident.puts_out and state.phase == "speech" and state.queue == (seat,):
            # Removing the last speaker would end the day too soon, so the floor goes to someone else.
            to_come = any(each.puts_out and each.when.round == state.day for each in self._incidents)
            if to_come or self._was_voted_on():
                replay.take(steps.Override(floor=next(each for each in state.living() if each != seat)))
        replay.take(incident.step, Msg("seat {seat}", seat=seat))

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
        """Called twice a speaker, to nominate and then to end, so that the speech's fouls fall between."""
        replay, day = self._replay, self._replay.state.day
        self._ballots = 0
        if (day, speaker) not in self._spoken:
            self._spoken.add((day, speaker))
            if named := entry(self._seats[speaker].nominating, day):
                replay.take(steps.Nominate(abs(named)), Msg("seat {seat}", seat=speaker))
                if named < 0:
                    replay.take(steps.Withdraw(), Msg("seat {seat}", seat=speaker))
            return
        if len(replay.state.queue) == 1:
            self._before_the_vote()
        if replay.state.phase == "speech" and replay.state.day == day:
            replay.take(steps.Next())

    def _was_voted_on(self) -> bool:
        day = self._replay.state.day
        has_votes = any(entry(each.voting, day) for each in self._log.players)
        return bool(self._died("day")) or (has_votes and not self._left_in_the_vote())

    def _before_the_vote(self) -> None:
        """Federations differ on which vote a removal cancels, so the log's record of the day decides."""
        replay, state = self._replay, self._replay.state
        was_held, out = self._was_voted_on(), self._died("day")
        would_be_held = len(state.nominees) > (state.day == 0)
        has_lost_someone = any(seat in state.left for seat in self._exits)
        if (
            state.vote_cancelled
            if was_held
            else not state.vote_cancelled and would_be_held and has_lost_someone
        ):
            cause = (
                Msg("Under these rules a removal cancels this vote, but the log holds it.")
                if was_held
                else Msg("Under these rules this vote is held, but the log cancels it.")
            )
            replay.warnings.append(
                Problem("forbidden_by_setting", Joined(": ", replay.where(), cause), clause="play")
            )
            replay.take(steps.Override(vote_cancelled=not was_held))
        # Some clubs record only who left. Nor can hands be counted that include a removed player's.
        if out and (self._left_in_the_vote() or not any(each.nominating for each in self._log.players)):
            replay.take(
                steps.Override(out=tuple(out), nominees=() if state.nominees else None), Msg("a vote")
            )

    def _ballots_of(self, seat: int) -> list[Any]:
        ballots = entry(self._seats[seat].voting, self._replay.state.day)
        return ballots if isinstance(ballots, list) else [ballots]

    def _vote(self) -> None:
        replay, state = self._replay, self._replay.state
        chosen = {
            seat: vote
            for seat in self._seats
            if (vote := entry(self._ballots_of(seat), self._ballots)) and vote is not True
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
        """A black with no entry may have missed, or joined the others: the victim's record decides."""
        state = self._replay.state
        self._compare_who_left(before=state.day)
        removed = {
            seat for seat, when in self._exits.items() if when.round == state.day and seat in state.left
        }
        recorded = {
            seat: shot
            for seat, each in self._seats.items()
            if (shot := entry(each.shooting, state.day - 1)) is not None
        }
        shots = {seat: shot for seat, shot in recorded.items() if seat not in removed}
        target = next(iter(shots.values() or self._died("night")), 0)
        # An offence in the victim's own last word is recorded instead of the shot.
        offence = self._exits.get(target)
        if target in self._died("night") or (
            offence and offence.round == state.day and offence.part() in (Part.CHECKS, Part.MORNING)
        ):
            shots = dict.fromkeys(state.blacks(), target) | shots
        elif recorded.keys() & removed:
            shots = {}  # the miss may be that of a black who was removed as they shot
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
            theirs = (death.round, death.type if death.type in ("day", "night") else "") if death else None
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


def amounts_of(bonus: object) -> tuple[list[Decimal], list[str]]:
    """A bonus's numbers, and its words, which mean nothing under our rulebook."""
    items = bonus if isinstance(bonus, list) else [] if bonus is None else [bonus]
    numbers = [each for each in items if isinstance(each, int | Decimal) and not isinstance(each, bool)]
    return list(map(Decimal, numbers)), [str(each) for each in items if each not in numbers]
