"""A protocol as its log writes it, and the judge's verdict on each penalty that the log shows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import show
from judgedesk._core.problems import Place, Problem
from judgedesk._games.mafia.event.facts import Charge, Protocol
from judgedesk._games.mafia.play.flow import upheld
from judgedesk._games.mafia.play.proposals import Proposal
from judgedesk._games.mafia.play.state import State
from judgedesk._games.mafia.record import DRAW, SEATS, TEAM, outcome
from judgedesk._games.mafia.rules import Offence, Rules

VERDICTS = {"charge": Msg("Charge"), "waive": Msg("Waive"), "no": Msg("Does not apply")}
LONGEST_LIST = 200


def amounts_of(offence: Offence) -> list[Decimal]:
    """The amounts that a judge may choose among for this offence."""
    amounts = set(offence.choices)
    if offence.range and (steps := int((offence.range[1] - offence.range[0]) // offence.step)) < LONGEST_LIST:
        amounts |= {offence.range[0] + offence.step * step for step in range(steps + 1)}
    return sorted(amounts)


def written(charge: Charge) -> str:
    """The charge as it is typed in a protocol's penalty box."""
    return charge.clause + ("=0" if charge.waived else f"={show(charge.amount)}" if charge.amount else "")


def from_log(state: State) -> Protocol:
    seats = [{"role": role, "left": at in state.left} for at, role in enumerate(state.roles, start=1)]
    facts = {"result": state.result, "first_killed": state.first_killed, "best_move": state.best_move}
    return msgspec.convert({"seats": seats, "named_red": state.named_red, **facts}, Protocol)


def agree(one: Protocol, other: Protocol, players: int) -> bool:
    """In the facts that a log also holds."""
    keeps_left = one.result == DRAW or all(
        any(seat.left is not None for seat in each.seats) for each in (one, other)
    )

    def facts(each: Protocol) -> object:
        seats = [(seat.role, keeps_left and bool(seat.left)) for seat in each.seats[:players]]
        return seats, each.result, each.first_killed, set(each.best_move), set(each.named_red)

    return facts(one) == facts(other)


def agrees(protocol: Protocol, state: State, players: int) -> bool:
    return bool(state.roles) and agree(protocol, from_log(state), players)


def with_log(protocol: Protocol | None, state: State) -> Protocol:
    """The log gives the facts. Extras and penalties stay the judge's."""
    facts = from_log(state)
    if protocol is None:
        return facts
    seats = (
        replace(old, role=new.role, left=new.left)
        for old, new in zip(protocol.seats, facts.seats, strict=True)
    )
    return replace(
        facts, seats=tuple(seats), lift_cap=protocol.lift_cap, note=protocol.note, answers=protocol.answers
    )


def with_clean_win(protocol: Protocol, state: State, rules: Rules) -> Protocol:
    """Ticks the rulebook's bonus for a clean win, if the log shows one. The judge can clear it."""
    bonus = rules.bonuses.get(rules.cites.clean_win)
    voted_out = (at for each in upheld(state) if each.kind in ("voted_out", "lifted") for at in each.seats)
    if not bonus or state.result != "red" or any(TEAM[state.roles[at - 1]] == "red" for at in voted_out):
        return protocol
    seats = (
        replace(seat, bonuses=(bonus.number,))
        if bonus.covers(seat.role, first_killed=at == state.first_killed) and TEAM[seat.role] == "red"
        else seat
        for at, seat in enumerate(protocol.seats, start=1)
    )
    return replace(protocol, seats=tuple(seats))


class PenaltyOffer(NamedTuple):
    name: str
    """The suffix of its form fields' names. It stays the same while the log grows."""
    proposal: Proposal
    choices: dict[str, Text]
    """Labels, keyed by what each would put in the penalty box. The likeliest comes first."""
    clauses: list[tuple[Offence, list[Text]]]
    """Each with its exemptions."""


def offered(proposals: Sequence[Proposal], end: State, rules: Rules) -> list[PenaltyOffer]:
    seen, offers = Counter[str](), []
    for proposal in proposals:
        role, choices, clauses = end.roles[proposal.seat - 1], dict[str, Text](), []
        for offence in map(rules.offences.__getitem__, proposal.clauses):
            usual = offence.set_amount(role, outcome(role, end.result))
            for amount in [*filter(None, [usual]), *(each for each in amounts_of(offence) if each != usual)]:
                charge = Charge(offence.number, None if offence.minus is not None else amount)
                choices[written(charge)] = Joined("", offence.number, ": −", amount)
            spared: list[Text] = [
                Msg("Exemption ({clause}): {text}", clause=each.clause, text=each.wording)
                for each in rules.exemptions
                if each.covers(offence.number) and each.stands_beside(offence.number)
            ]
            clauses.append((offence, spared))
        stem = f"{proposal.seat}-{proposal.clauses[0]}"
        seen[stem] += 1
        offers += [PenaltyOffer(f"{stem}-{seen[stem]}", proposal, choices, clauses)] if choices else []
    return offers


def by_seat(offers: Sequence[PenaltyOffer]) -> Mapping[int, list[PenaltyOffer]]:
    return {at: [each for each in offers if each.proposal.seat == at] for at in range(1, SEATS + 1)}


def sorted_out(protocol: Protocol, offers: Sequence[PenaltyOffer]) -> tuple[Protocol, dict[str, str]]:
    """Moves a stored protocol's charges to the offers that they answer. Gives the offers' form values."""
    charges, values = [list(seat.charges) for seat in protocol.seats], dict[str, str]()
    given = dict(each.partition("=")[::2] for each in protocol.answers)
    for offer in offers:
        answer = given.get(offer.name)
        if answer == "no" or (given and not answer):
            values |= {f"verdict{offer.name}": "no"} if answer or offer.proposal.spared else {}
            continue
        held = charges[offer.proposal.seat - 1]
        waivers = {f"{choice.partition('=')[0]}=0": choice for choice in reversed(offer.choices)}
        found = next((each for each in held if written(each) in (*offer.choices, *waivers)), None)
        if found:
            held.remove(found)
            values[f"charge{offer.name}"] = waivers.get(written(found), written(found))
            values[f"verdict{offer.name}"] = "waive" if found.waived else "charge"
        elif protocol.confirmed or offer.proposal.spared:
            values[f"verdict{offer.name}"] = "no"
    seats = (replace(seat, charges=tuple(held)) for seat, held in zip(protocol.seats, charges, strict=True))
    return replace(protocol, seats=tuple(seats)), values


def answers(typed: Mapping[str, str], offers: Sequence[PenaltyOffer]) -> list[str]:
    given = ((offer.name, typed.get(f"verdict{offer.name}")) for offer in offers[:LONGEST_LIST])
    return [f"{name}={verdict}" for name, verdict in given if verdict in VERDICTS]


def decided(typed: Mapping[str, str], offers: Sequence[PenaltyOffer]) -> tuple[dict[str, str], list[Problem]]:
    """The form's values, with each verdict in its seat's penalty box; and the offers that have none."""
    values, undecided = dict(typed), []
    for offer in offers:
        verdict, box = typed.get(f"verdict{offer.name}"), f"penalties{offer.proposal.seat}"
        choice = typed.get(f"charge{offer.name}", "")
        choice = choice if choice in offer.choices else next(iter(offer.choices))
        if verdict not in VERDICTS:
            cause = Msg("The log shows {clause}.", clause=offer.proposal.clauses[0])
            fix = Msg("Charge it, waive it, or mark that it does not apply.")
            undecided.append(
                Problem("undecided", cause, fix, place=Place(row=offer.proposal.seat, column=offer.name))
            )
        elif verdict != "no":
            charge = choice if verdict == "charge" else f"{choice.partition('=')[0]}=0"
            values[box] = "; ".join(filter(None, [values.get(box, "").strip(), charge]))
    return values, undecided
