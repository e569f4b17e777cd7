"""Mafia's events, as shared code sees them."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from judgedesk._core.i18n import Msg, Text
from judgedesk._events.commands import Ask, no
from judgedesk._events.facts import Event, Info, Line, PinnedFile
from judgedesk._events.kinds import EVENING
from judgedesk._events.needs import Need
from judgedesk._events.spec import Events, NewEvent
from judgedesk._events.view import View, pinned
from judgedesk._games.mafia import needs
from judgedesk._games.mafia.event import (
    audit,
    elsewhere,
    evening,
    final,
    games,
    imported,
    moves,
    seats,
    steps,
)
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.log_files import LOGS
from judgedesk._games.mafia.event.publicity import PUBLICITY
from judgedesk._games.mafia.event.words import WORDS
from judgedesk._games.mafia.schema import IMAFIA


class _Titles(Mapping[str, Text]):
    """The built-in rulebooks by name. Each is read only when a form shows it."""

    def __getitem__(self, name: str) -> Text:
        return MafiaEvent.scoring.built_in(name).title

    def __iter__(self) -> Iterator[str]:
        return iter(MafiaEvent.scoring.rulebooks)

    def __len__(self) -> int:
        return len(MafiaEvent.scoring.rulebooks)


class NewMafia(NewEvent):
    action = "new_mafia"
    title = Msg("New mafia event")
    event_class = MafiaEvent

    rulebook: Annotated[
        Line,
        Ask(
            Msg("Rulebook"),
            Msg("All but the first are unofficial presets. Their figures can be changed later."),
            options=_Titles(),
        ),
    ] = IMAFIA.stem

    def event(self) -> Event:
        game = self.event_class.scoring
        if self.rulebook not in game.rulebooks:
            cause = Msg("There is no rulebook “{name}”.", name=self.rulebook)
            fix = Msg("Write one of: {names}.", names=list(game.rulebooks))
            raise no("unknown_rulebook", cause, fix, field="rulebook")
        return self.blank(self.info(), pinned(game.built_in(self.rulebook)))


class NewEvening(NewMafia):
    action = "new_evening"
    title = Msg("New club evening")
    kind = EVENING

    @classmethod
    def blank(cls, info: Info, rulebook: tuple[PinnedFile, ...]) -> Event:
        return evening.as_evening(MafiaEvent(info=info, rulebook=rulebook))


def _needs(view: View[MafiaEvent]) -> Iterator[Need] | None:
    event = view.event
    left = [
        (each.stage, [view.names[player] for player in table.players])
        for number, each, table in event.tables()
        if table.rated and not event.is_settled(number, table)
    ]
    stages, seated = {stage for stage, _ in left}, [player for _, table in left for player in table]
    is_last = len(stages) == 1 and len(set(seated)) == len(seated)
    if not (is_last and any(event.confirmed()) and needs.is_predictable(view.rules)):
        return None
    games = needs.LastGames(
        event.record(view.rules)[0], view.rules, stages.pop(), [table for _, table in left]
    )
    return games.needs([row.name for row in view.scored().rows if row.rank])


EVENTS = Events(
    new=NewMafia,
    other_kinds=[NewEvening],
    own_commands=[
        each for part in (seats, moves, final, games, evening, elsewhere) for each in part.COMMANDS
    ],
    own_words=WORDS,
    next_step=steps.advise,
    fill=imported.fill,
    draws_again=lambda view: view.event.kind.has_queue or not view.event.rounds,
    needs=_needs,
    audit_draws=lambda event, _history: audit.stages(event),
    logs=LOGS,
    publicity=PUBLICITY,
)
