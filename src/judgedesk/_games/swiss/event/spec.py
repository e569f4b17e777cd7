"""The Swiss's events, as shared code sees them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from judgedesk._core.i18n import Msg
from judgedesk._events.commands import Ask
from judgedesk._events.facts import Event
from judgedesk._events.needs import Need
from judgedesk._events.spec import Events, NewEvent
from judgedesk._events.view import View, pinned
from judgedesk._games.swiss import needs
from judgedesk._games.swiss.event import apart, audit, byes, cut, decks, imported, matches, rounds, steps
from judgedesk._games.swiss.event.event import RoundsPlan, SwissEvent
from judgedesk._games.swiss.event.publicity import PUBLICITY
from judgedesk._games.swiss.event.words import WORDS
from judgedesk._games.swiss.rules import SCHEMA


class NewSwiss(NewEvent):
    action = "new_swiss"
    title = Msg("New Swiss event")
    event_class = SwissEvent

    mode: rounds.ModeField = "basic"
    close_loss: Annotated[
        Literal["rule", "example"],
        Ask(
            Msg("Which loss still earns a point?"),
            Msg("The rulebook's rule and its example disagree. Your choice is shown on the event's page."),
            options={
                "rule": Msg("By up to 10, as the rule says"),
                "example": Msg("By up to 15, as in the example (50–35)"),
            },
            widget="radio",
        ),
    ] = "rule"
    top_cut: Annotated[
        Literal["none", "2", "4", "8", "16", "32"],
        Ask(
            SCHEMA.settings["top_cut"].meaning,
            Msg("You can change this, and the tie-breaks, in the rules' settings."),
            options={each: SCHEMA.value_name(each) for each in SCHEMA.settings["top_cut"].kind.words},
        ),
    ] = "none"

    def event(self) -> Event:
        book = SwissEvent.scoring.built_in()
        settings = (
            {"close_loss_margin": str(book.settings["example_margin"])}
            if self.close_loss == "example"
            else {}
        )
        if self.top_cut != "none":
            settings["top_cut"] = self.top_cut
        plan = RoundsPlan(self.mode, minutes=book.settings["round_minutes"])
        return SwissEvent(info=self.info(), rulebook=pinned(book), settings=settings, plan=plan)


def _needs(view: View[SwissEvent]) -> Iterator[Need] | None:
    event = view.event
    left = {number for number, _, table in event.tables() if not event.is_settled(number, table)}
    is_last = left == {event.planned(view.rules)} and 0 not in event.rounds and not event.cut_rounds()
    if not (is_last and event.results and needs.is_predictable(view.rules)):
        return None
    return needs.LastRound(event.record(view.rules)[0], view.rules, view.scored()).needs()


EVENTS = Events(
    new=NewSwiss,
    own_commands=[
        *rounds.COMMANDS,
        *decks.COMMANDS,
        *matches.COMMANDS,
        *byes.COMMANDS,
        apart.PairApart,
        cut.DrawCut,
        cut.DeclineCut,
    ],
    own_words=WORDS,
    next_step=steps.advise,
    fill=imported.fill,
    draws_again=lambda view: view.event.last_round() < view.event.planned(view.rules),
    needs=_needs,
    recount=audit.recount,
    audit_draws=audit.rounds,
    publicity=PUBLICITY,
    thrown_out=Msg("Expelled"),
)
