"""A judge's thumb: the taps that record each step, by what the screen shows."""

import json
import re
from pathlib import Path

import msgspec
from playwright.sync_api import expect

import judgedesk
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.course import followed
from judgedesk._games.mafia.play.machine import apply
from judgedesk._games.mafia.play.state import State

# So that a test's quick taps are not taken for a double tap.
DESK = Path(judgedesk.__file__).parent / "_desk"
_A_SECOND_LATER = "() => { const now = performance.now() + 1000; performance.now = () => now }"


class Console:
    def __init__(self, page, settings, *, touch=True):
        """Without `touch`, buttons are pressed by script, which is far quicker."""
        self.page, self.settings, self.touch = page, settings, touch
        self.state, self.taps = State(), 0

    def tap(self, selector):
        self.taps += 1
        if self.touch:
            self.page.evaluate(_A_SECOND_LATER)
            self.page.locator(selector).tap()
        else:
            press = "it => (it = document.querySelector(it), !it.disabled && !it.click())"
            assert self.page.evaluate(press, selector), selector

    def seat(self, seat, part="pick"):
        self.tap(f"#seats li:nth-child({seat}) .{part}")

    def job(self, name):
        self.tap("#more")
        if not self.page.locator(f"[data-job={name}]").is_visible():
            self.tap("#menu details:first-of-type > summary")
        self.tap(f"[data-job={name}]")

    def shows(self, part, text):
        expect(self.page.locator(f"#{part}")).to_have_text(text)

    def is_received(self):
        self.shows("mark", "Received")

    def is_on_the_phone(self):
        self.shows("mark", re.compile("On this phone"))

    def _hands(self, wanted):
        read = "all => all.flatMap((each, at) => each.ariaPressed === 'true' ? [at + 1] : [])"
        raised, wanted = set(self.page.locator(".pick").evaluate_all(read)), set(wanted)
        voters = set(self.state.living()).difference(*self.state.votes * (self.state.phase == "vote"))
        other = set() if raised == voters else voters
        if self.page.locator("#other").inner_text() == "Hands as before":
            asked = [
                each
                for each in self.state.story
                if (each.kind, each.seats) == ("votes", self.state.queue[:1])
            ]
            other = voters.intersection(asked[-1].by)
        if 1 + len(other ^ wanted) < len(raised ^ wanted):
            self.tap("#other")
            raised = set(self.page.locator(".pick").evaluate_all(read))
        for seat in sorted(raised ^ wanted):
            self.seat(seat)
        self.tap("#main")

    def _shot(self, shots):
        blacks = self.state.blacks()
        if apply(self.state, steps.Shoot(shots), self.settings).victim:
            return self.seat(shots[blacks[0]])
        self.tap("#main")
        for at, black in enumerate(blacks if len(blacks) > 1 else ()):
            if not shots.keys() & set(blacks[at:]):
                return self.tap("#main")
            self.seat(shots[black]) if black in shots else self.tap("#other")
        return None

    def _record(self, step):
        match step:
            case steps.Deal():
                for role in ("don", "mafia", "sheriff"):
                    for seat in (at for at, each in enumerate(step.roles, 1) if each == role):
                        self.seat(seat)
                self.tap("#main")
            case steps.Next() | steps.Check(seat=None):
                self.tap("#main")
            case steps.Nominate() | steps.Check():
                self.seat(step.seat)
            case steps.Withdraw():
                self.seat(self.state.nominees[-1])
            case steps.Vote() if set(self.state.living()).difference(*self.state.votes):
                self._hands(step.seats)
            case steps.Vote():
                pass  # every hand is up, so the console has not asked
            case steps.Lift():
                self._hands(self.state.living() if step.carried else step.seats)
            case steps.Shoot():
                self._shot(step.shots)
            case steps.BestMove():
                for seat in step.seats:
                    self.seat(seat)
                self.tap("#main")
            case steps.Foul(technical=False):
                self.seat(step.seat, "foul")
            case _:
                self.job(
                    {steps.Foul: "technical", steps.Remove: "remove", steps.Forfeit: "forfeit"}[type(step)]
                )
                self.seat(step.seat)

    def play(self, taken):
        for step in taken:
            self._record(step)
            self.state = apply(self.state, step, self.settings)

    def held(self):
        """Where Python finds the practice game that is in this phone's storage."""
        read = "localStorage['judgedesk.game.practice']"
        held = json.loads(self.page.evaluate(read))["steps"]
        return followed(msgspec.convert(held, steps.Steps, str_keys=True), self.settings).state


def practising(page, settings):
    """A new practice game, under these settings."""
    page.goto("/console/#practice")
    expect(page.locator("#main")).to_be_visible()
    page.evaluate(
        """settings => {
          const key = "judgedesk.game.practice";
          const game = {...JSON.parse(localStorage[key]), steps: [], draft: {}, trail: [], settings};
          localStorage[key] = JSON.stringify(game);
          dispatchEvent(new Event("storage"));
        }""",
        {name: getattr(settings, name) for name in settings.__struct_fields__},
    )
    return Console(page, settings, touch=False)
