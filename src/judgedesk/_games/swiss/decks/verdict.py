"""A deck against the mode's rule. A repeated ID is a fault, and the rest only warns."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Place, Problem
from judgedesk._games.swiss.decks.card_list import Card
from judgedesk._games.swiss.decks.typed import DeckList
from judgedesk._games.swiss.decks.words import FACTION_NAMES, TYPE_NAMES, CardType
from judgedesk._games.swiss.rules import Rules

OF_ONE_FACTION = ("basic", "factions")


class Verdict(NamedTuple):
    ids: Sequence[str]
    fault: Problem | None
    warnings: Sequence[Problem]
    faction: str
    """As stated, or else the only one that may take all its cards."""
    figures: Sequence[tuple[Text, int]]
    unchecked: Text
    """What is left for the referee to see in the cards themselves."""

    def findings(self) -> list[Problem]:
        return [*filter(None, [self.fault]), *self.warnings]


def by_id(cards: Sequence[Card]) -> dict[str, Card]:
    return {str(card.id): card for card in cards}


def faction_name(faction: str) -> Text:
    return FACTION_NAMES.get(faction, faction)


def judge(deck: DeckList, faction: str, mode: str, listed: Mapping[str, Card], rules: Rules) -> Verdict:
    """With no `mode`, only what holds in every mode is checked."""
    ids, warnings = [card.id for card in deck.cards], list(deck.doubts)
    known = [listed[each] for each in ids if each in listed]
    kinds, is_whole = Counter(card.type for card in known), len(known) == len(ids)
    if faction and deck.faction not in ("", faction):
        cause = Msg(
            "The list names {named}, but the faction chosen is {chosen}.",
            named=faction_name(deck.faction),
            chosen=faction_name(faction),
        )
        warnings.append(Problem("two_factions", cause))
    faction = faction or deck.faction
    findings = list(_size(deck, len(ids) - kinds["monolith"], rules))
    figures: list[tuple[Text, int]] = [(Msg("Cards"), len(ids))]
    if listed:
        if unknown := list(dict.fromkeys(each for each in ids if each not in listed)):
            findings.append(Problem("unknown_cards", Msg("Not in the card list: {cards}.", cards=unknown)))
        findings += [*_types(kinds, rules, is_whole=is_whole), *_monoliths(known, mode)]
        figures += [(name, kinds[kind]) for kind, name in TYPE_NAMES.items() if kinds[kind]]
        costs = [card.cost for card in known if card.type == "troop"]
        if costs and None not in costs:
            points = sum(filter(None, costs))
            figures.append((Msg("Troops' points"), points))
            findings += _troop_points(points, rules) if is_whole and mode not in ("", "basic") else ()
        if mode in OF_ONE_FACTION:
            faction, strays = _one_faction(known, faction, by_preset=mode == "basic" and _has_presets(listed))
            findings += strays
    warnings += (each._replace(clause=rules.cites.mode) for each in findings)
    return Verdict(ids, _repeats(deck, rules), warnings, faction, figures, _unchecked(mode, listed))


def _repeats(deck: DeckList, rules: Rules) -> Problem | None:
    seen: set[str] = set()
    again = {}
    for card in deck.cards:
        if (key := card.id.casefold()) in seen:
            again[key] = card
        seen.add(key)
    if not again:
        return None
    cause = Msg("Repeated IDs: {cards}.", cards=[card.id for card in again.values()])
    place = Place(row=next(iter(again.values())).row)
    return Problem("repeated_ids", cause, Msg("Keep one card of each ID."), rules.cites.decks, place)


def _size(deck: DeckList, count: int, rules: Rules) -> Iterator[Problem]:
    size = rules.deck_actions + rules.deck_troops + rules.deck_abilities
    if count != size:
        cause = Msg(
            "The list has {count} card, and a deck has {size}.",
            "The list has {count} cards, and a deck has {size}.",
            count=count,
            size=size,
        )
        lost = deck.without_id if count < size else ()
        yield Problem("deck_size", cause, Msg("These lines have no ID: {lines}.", lines=lost) if lost else "")


def _types(kinds: Counter[CardType], rules: Rules, *, is_whole: bool) -> Iterator[Problem]:
    """An unknown card may be what a type lacks."""
    wanted: dict[CardType, int] = {
        "action": rules.deck_actions,
        "troop": rules.deck_troops,
        "ability": rules.deck_abilities,
    }
    wrong = [
        Msg("{type}: {found} instead of {wanted}.", type=TYPE_NAMES[kind], found=kinds[kind], wanted=count)
        for kind, count in wanted.items()
        if kinds[kind] > count or (is_whole and kinds[kind] < count)
    ]
    if wrong:
        yield Problem("deck_types", Joined(" ", *wrong))


def _monoliths(cards: Sequence[Card], mode: str) -> Iterator[Problem]:
    if mode not in ("", "free_monoliths") and (
        found := [each.id for each in cards if each.type == "monolith"]
    ):
        yield Problem("monoliths", Msg("This mode is played without monoliths: {cards}.", cards=found))


def _troop_points(points: int, rules: Rules) -> Iterator[Problem]:
    if points < rules.deck_troop_points:
        cause = Msg(
            "The troops are worth {count} resource point, and must be worth at least {least}.",
            "The troops are worth {count} resource points, and must be worth at least {least}.",
            count=points,
            least=rules.deck_troop_points,
        )
        yield Problem("troop_points", cause)


def _has_presets(listed: Mapping[str, Card]) -> bool:
    return any(card.preset for card in listed.values())


def _one_faction(cards: Sequence[Card], stated: str, *, by_preset: bool) -> tuple[str, list[Problem]]:
    """With none stated, the deck is held to the faction that it fits best."""

    def strays(faction: str) -> list[int]:
        if by_preset:
            return [card.id for card in cards if faction not in card.preset]
        return [card.id for card in cards if card.factions and faction not in card.factions]

    others = sorted({faction for card in cards for faction in (*card.factions, *card.preset)})
    outside = {faction: strays(faction) for faction in ([stated] if stated else [*FACTION_NAMES, *others])}
    best = min(outside, key=lambda faction: len(outside[faction]))
    if not outside[best]:
        return best if sum(not each for each in outside.values()) == 1 else "", []
    name = faction_name(best)
    cause = (
        Msg("Not in the preset deck of {faction}: {cards}.", faction=name, cards=outside[best])
        if by_preset
        else Msg("Not allowed to {faction}: {cards}.", faction=name, cards=outside[best])
    )
    lead = "" if stated else Msg("The cards are not of one faction.")
    return stated, [Problem("not_preset" if by_preset else "wrong_faction", Joined(" ", lead, cause))]


def _unchecked(mode: str, listed: Mapping[str, Card]) -> Text:
    if not listed:
        return Msg("With no card list, only the count and repeated IDs are checked.")
    if not mode:
        return Msg("With no mode, the factions and the troops' points are not checked.")
    if mode == "basic" and not _has_presets(listed):
        return Msg("The card list marks no preset decks, so the referee checks that this is one.")
    return ""
