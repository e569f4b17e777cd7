"""The browser's machine against Python's, on steps that are legal and steps that are not."""

import json
import random
from collections import Counter

import msgspec

from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.course import followed
from judgedesk._games.mafia.play.machine import PHASES, IllegalStepError, apply
from judgedesk._games.mafia.play.state import Settings, State
from judgedesk._games.mafia.play.story import wordings
from tests.support.browser.console import DESK
from tests.support.browser.room import HOST
from tests.support.slips import ROLES

GAMES = 1000
SCRIPTS = DESK / "games" / "mafia" / "static"
IN_THE_BROWSER = """async text => {
  const {apply, followed} = await import("/play.js");
  const {START, seconds} = await import("/play-state.js");
  return JSON.stringify(JSON.parse(text).map(([settings, steps]) => {
    const earlier = [];
    let state = START;
    const changes = steps.map(step => {
      const before = state;
      if (step.do !== "undo") earlier.push(state);
      const after = step.do === "undo" ? earlier.pop() ?? START : apply(state, step, settings);
      state = after ?? before;
      const {story, ...facts} = state;
      const changed = Object.entries(facts)
        .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]));
      const told = story.slice(before.story.length)
        .map(each => [each.day, each.at_night, each.kind, each.seats, each.by, each.text]);
      return after && [Object.fromEntries(changed), story.length, told, seconds(state, settings)];
    });
    const {began, since, paused, fault} = followed(steps, settings);
    return [changes, [began, since, paused, fault]];
  }));
}"""


def any_step(chance, state):
    seat = chance.randint(1, 10)
    seats = tuple(chance.sample(range(1, 11), chance.randrange(7)))
    roles = tuple(chance.sample(ROLES, 10) if chance.random() < 0.9 else chance.choices(ROLES, k=10))
    if state.left and chance.random() < (
        0.2 if state.story[-1:] and "cancelled" in state.story[-1].kind else 0.02
    ):
        return steps.Override(reinstate=chance.choice([state.left[-1], state.left[-1], seat]))
    if chance.random() < 0.85:
        living = state.living()
        voters = [
            each
            for each in living
            if state.phase == "lift" or not any(each in hands for hands in state.votes)
        ]
        # Even shares make splits, and the same shares again make lifts.
        share = (
            len(voters) // max(len(state.queue), 1)
            if chance.random() < 0.75
            else chance.randint(0, len(voters))
        )
        match state.phase:
            case "deal":
                return steps.Deal(roles, nine=seat == 1)
            case "speech":
                return steps.Nominate(seat) if chance.random() < 0.3 else steps.Next()
            case "vote":
                return steps.Vote(tuple(chance.sample(voters, share)))
            case "lift":
                return steps.Lift(tuple(chance.sample(voters, chance.randint(0, len(voters)))))
            case "shot":
                aimed = {
                    each: seat if chance.random() < 0.9 else chance.randint(1, 10) for each in state.blacks()
                }
                return steps.Shoot(aimed)
            case "don" | "sheriff":
                return steps.Check(chance.choice([seat, None]))
            case "best_move":
                return steps.BestMove(seats[:3]) if seat > 4 else steps.BestMove(seats[:1], seats[1:seat])
        return steps.Next()
    maybe = chance.choice([None, True, False])
    overrides = {
        "out": seats[:2],
        "back": state.left[:1],
        "vote_cancelled": maybe,
        "roles": roles,
        "pardon": seat,
        "nominees": seats[:3],
        "floor": seat,
        "night": True,
    }
    endings = [
        steps.Forfeit(seat),
        *map(steps.Concede, ("red", "black")),
        steps.Override(result=chance.choice(["red", "black", "draw"])),
    ]
    return chance.choice(
        [
            *[steps.Foul(chance.choice([*state.queue[:1], 1, 2]), critical=maybe)] * 5,
            *[steps.Override(**dict(chance.sample(list(overrides.items()), chance.randint(1, 2))))] * 2,
            *(
                steps.Undo(),
                steps.Undo(),
                steps.Next(),
                steps.Withdraw(),
                steps.Note("<b>"),
                steps.Deal(roles),
            ),
            *(steps.Vote(seats), steps.Lift(seats, maybe), steps.Check(seat), steps.BestMove((*seats, seat))),
            steps.Shoot(dict.fromkeys(seats, seat)),
            steps.Clock(chance.choice(["pause", "resume", "restart"])),
            steps.Foul(seat, technical=True),
            steps.Remove(state.queue[0]) if state.phase in ("last_word", "best_move") else steps.Next(),
            chance.choice([*endings, *[steps.Remove(seat, maybe)] * 7, *[steps.Nominate(seat)] * 9]),
        ]
    )


def generated(chance):
    """A game's settings and steps, and what Python makes of each step."""
    names = chance.choice(["blacks", "blacks", "colours", "colours", "nothing"])
    others = chance.random() < 0.8, names, chance.randint(2, 4)
    flags = (chance.random() < 0.5 for _ in range(3))
    settings = Settings(60, 30, 20, chance.choice([0, 20]), 10, *flags, chance.randint(1, 3), *others)
    state, earlier, taken, changes = State(), [], [], []
    while state.phase != "over" or chance.random() < 0.7:
        step, before = msgspec.structs.replace(any_step(chance, state), at=len(taken) * 900 + 1), state
        taken.append(step)
        if isinstance(step, steps.Undo):
            state = earlier.pop() if earlier else State()
        else:
            earlier.append(state)
            try:
                state = apply(state, step, settings)
            except IllegalStepError:
                changes.append(None)
                continue
        names, pairs = (
            State.__struct_fields__,
            zip(*map(msgspec.structs.astuple, (before, state)), strict=True),
        )
        changed = {
            name: new for name, (old, new) in zip(names, pairs, strict=True) if name != "story" and old != new
        }
        changes.append([changed, len(state.story), state.story[len(before.story) :], state.seconds(settings)])
    _, *clock, fault = followed(taken, settings)
    return [settings, taken], [changes, [*clock, bool(fault)]]


def test_both_machines_agree_after_every_step_of_a_thousand_games(browser):
    chance = random.Random(5)
    games, expected = zip(*(generated(chance) for _ in range(GAMES)), strict=True)
    page = browser.new_page()
    page.route("**/*.js", lambda route: route.fulfill(path=SCRIPTS / route.request.url.rpartition("/")[2]))
    page.route(f"http://{HOST}/", lambda route: route.fulfill(body="<p>", content_type="text/html"))
    page.goto(f"http://{HOST}/")
    found = json.loads(page.evaluate(IN_THE_BROWSER, msgspec.json.encode(games).decode()))
    page.close()
    expected = msgspec.json.decode(msgspec.json.encode(expected))
    assert len(found) == GAMES
    for number, ((ours, our_clock), (theirs, their_clock)) in enumerate(zip(expected, found, strict=True)):
        for at, (one, other) in enumerate(zip(ours, theirs, strict=True)):
            assert one == other, f"game {number}, step {at}: {games[number][1][at]}"
        assert our_clock == their_clock, f"game {number}"

    # The agreement means little unless the games go everywhere.
    changes = [change for game, _ in expected for change in game]
    kinds = Counter(told[2] for change in filter(None, changes) for told in change[2])
    assert {kind for kind, count in kinds.items() if count >= 10} == wordings("", "", "", "").keys()
    assert {change[0].get("phase") for change in filter(None, changes)} == {None, *PHASES}
    assert changes.count(None) > GAMES
