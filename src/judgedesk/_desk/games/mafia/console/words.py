"""The console's words. Their blanks are left for the phone to fill."""

from collections.abc import Mapping
from typing import Any

from judgedesk._core.i18n import Msg, Text, spell
from judgedesk._games.mafia.play import story
from judgedesk._games.mafia.play.state import State
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES

_NAMES = ("after", "before", "by", "count", "day", "of", "seat", "seats", "text", "what", "why")
_OPEN: dict[str, Any] = {name: f"{{{name}}}" for name in _NAMES}


def _phases(seat: object, seats: object) -> dict[str, Text]:
    return {
        "deal": Msg("The deal"),
        "meeting": Msg("The blacks meet"),
        "free_seating": Msg("Free seating"),
        "speech": Msg("Seat {seat} speaks", seat=seat),
        "vote": Msg("Who is against {seat}?", seat=seat),
        "split": Msg("Split: seat {seat} speaks", seat=seat),
        "lift": Msg("Lift {seats}?", seats=seats),
        "last_word": Msg("Last word: seat {seat}", seat=seat),
        "shot": Msg("The blacks shoot"),
        "don": Msg("The don checks"),
        "sheriff": Msg("The sheriff checks"),
        "best_move": Msg("Best move: seat {seat}", seat=seat),
    }


def phase(state: State) -> Text:
    if state.phase == "over":
        return RESULT_NAMES[state.result]
    return _phases(state.queue[:1], state.queue)[state.phase]


_BUTTONS = {
    "next": Msg("Next → {what}", **_OPEN),
    "cancel": Msg("Cancel"),
    "save": Msg("Save"),
    "deal": Msg("Deal at random"),
    "begin": Msg("Begin the game"),
    "all_hands": Msg("All hands"),
    "no_hands": Msg("No hands"),
    "same_hands": Msg("Hands as before"),
    "against": Msg("Against {seat} · hands: {count}", **_OPEN),
    "all_stay": Msg("They all stay"),
    "they_leave": Msg("{count} of {of}: they leave", **_OPEN),
    "they_stay": Msg("{count} of {of}: they stay", **_OPEN),
    "miss": Msg("A miss"),
    "just_a_miss": Msg("Record the miss"),
    "no_shot": Msg("No shot"),
    "go_on": Msg("Continue"),
    "no_check": Msg("No check was made"),
    "named": Msg("Named: {seats}", **_OPEN),
    "named_colours": Msg("Black: {seats} · red: {by}", **_OPEN),
    "named_none": Msg("Named nobody"),
    "protocol": Msg("To the protocol"),
    "take_over": Msg("Take the game over"),
    "desk": Msg("Desk"),
    "new_game": Msg("New game"),
    "next_table": Msg("Next table"),
    "review": Msg("Review them"),
    "look": Msg("See who"),
    "their_game": Msg("Yes, they are playing"),
    "sound_on": Msg("Sound: on"),
    "sound_off": Msg("Sound: off"),
    "give_foul": Msg("A foul for seat {seat}, who has {count}", **_OPEN),
}
_HINTS = {
    "tap_don": Msg("Dealing cards? Tap the don's seat."),
    "tap_mafia": Msg("Tap a mafia's seat."),
    "tap_sheriff": Msg("Tap the sheriff's seat."),
    "hold_a_seat": Msg("Hold a seat to show that player their role."),
    "tap_nominee": Msg("Tap a seat if it is nominated."),
    "tap_to_withdraw": Msg("Tap the nominee again to withdraw."),
    "tap_hands": Msg("Tap each raised hand."),
    "tap_last_hands": Msg("Tap each raised hand. The rest ({count}) go against {seat}.", **_OPEN),
    "tap_lift": Msg("Tap each hand that is raised to lift them."),
    "no_lift": Msg("Three of nine cannot be lifted on day 1."),
    "tap_victim": Msg("Tap the seat that was killed."),
    "tap_target": Msg("If you saw it: whom did seat {seat} shoot?", **_OPEN),
    "tap_checked": Msg("Tap the seat that is checked."),
    "call_anyway": Msg("They are out. Call them all the same."),
    "tap_named": Msg("Tap up to three seats."),
    "tap_colours": Msg("Tap once for black, twice for red. Seats: up to {count}.", **_OPEN),
    "tap_nominees": Msg("Tap the nominees, in order."),
    "silenced": Msg("Three fouls: no speech, but they may nominate."),
    "job_technical": Msg("Tap who gets the technical foul."),
    "job_remove": Msg("Tap who is removed."),
    "job_forfeit": Msg("Tap whose offence gives the game to the other team."),
    "job_pardon": Msg("Tap who has a foul taken off."),
    "job_floor": Msg("Tap who speaks now."),
    "job_out": Msg("Tap who is out, with no penalty."),
    "job_back": Msg("Tap who comes back."),
}
_MARKS = {
    "day": Msg("Day {day}", **_OPEN),
    "night": Msg("Night {day}", **_OPEN),
    "over": Msg("The game is over"),
    "practice": Msg("A practice game"),
    "on_phone": Msg("On this phone"),
    "unsent": Msg("On this phone: {count}", **_OPEN),
    "received": Msg("Received"),
    "voted": Msg("against {seat}", **_OPEN),
    "lift_hands": story.lift_hands(_OPEN["by"], _OPEN["count"]),
    "as_black": Msg("named black"),
    "as_red": Msg("named red"),
    "nominee": Msg("nominated"),
    "out": Msg("out"),
    "leaving": Msg("leaving"),
    "technical": Msg("tech. {count}", **_OPEN),
    "critical": Msg("critical"),
    "then": Msg("Then: {seats}", **_OPEN),
    "nominees": Msg("Nominees: {seats}", **_OPEN),
    "no_vote": Msg("The next vote is cancelled"),
    "is_sheriff": Msg("{seat} is the sheriff", **_OPEN),
    "is_other": Msg("{seat} is not the sheriff", **_OPEN),
    "is_red": Msg("{seat} is red", **_OPEN),
    "is_black": Msg("{seat} is black", **_OPEN),
    "noted": Msg("Saved"),
}
_TROUBLES = {
    "opening": Msg("Opening the game…"),
    "not_here": Msg("This game is not on this phone yet, and the desk is out of reach. Trying again…"),
    "denied": Msg("The desk does not know you as this table's judge. Open your own link again."),
    "taken": Msg("Another phone has this game."),
    "needs_desk": Msg("Taking over needs the desk in reach."),
    "not_saving": Msg("This browser is not saving. Keep this page open, and save the log to a file."),
    "disagrees": Msg("The desk has kept the log, but disagrees with it. {why}", **_OPEN),
    "set_aside": Msg("Steps from this phone reached the desk late, and are not in the log."),
    "waiting": Msg("Late steps are waiting for review."),
    "revised": Msg("The desk has changed this game's log. Check where the game stands."),
    "reseated": Msg("The desk has other players at this table. Your steps are kept, and wait for your word."),
    "do_not_reload": Msg("Offline: do not reload"),
    "in_app": Msg(
        "You are in a chat's own browser, which may forget you and your games. "
        "Open your link in Safari or Chrome."
    ),
    "confirmed": Msg("This game's protocol is already confirmed."),
    "replaced": Msg("The desk has cancelled or replaced the game that was here. Its log is kept."),
    "moved": Msg("This table now has another judge."),
    "protocol_later": Msg("The game is safe on this phone. The protocol opens once the desk is in reach."),
}
_QUESTIONS = {
    "ask_take_over": Msg(
        "Go on with this game on this phone, from “{what}”? The other phone will stop. "
        "Steps that it has not sent will wait for review.",
        **_OPEN,
    ),
    "played_on": Msg("The game has changed since you were asked. It was at “{what}”.", **_OPEN),
    "other_player": Msg("Seat {seat} was recorded as {before}, and is now {after}.", **_OPEN),
    "ask_players": Msg(
        "Is this game theirs? Roles and fouls stay with the seats. "
        "If it is not, cancel and tell the organiser."
    ),
    "ask_afresh": Msg("Wipe this practice game, and begin another?"),
}


def words() -> dict[str, str]:
    told = story.wordings(_OPEN["seats"], _OPEN["by"], _OPEN["count"], _OPEN["text"])
    groups: dict[str, Mapping[str, Text]] = {
        "phase": _phases(_OPEN["seat"], _OPEN["seats"]),
        "told": told,
        "result": RESULT_NAMES,
    }
    grouped = {f"{group}_{name}": text for group, each in groups.items() for name, text in each.items()}
    every = {**_BUTTONS, **_HINTS, **_MARKS, **_TROUBLES, **_QUESTIONS, **ROLE_NAMES, **grouped}
    return {name: spell(text) for name, text in every.items()}
