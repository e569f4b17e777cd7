"""From a file's Swiss sheets to a record."""

from collections import Counter
from collections.abc import Sequence

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._events.entries import Entries, marks_of
from judgedesk._events.game import Reading
from judgedesk._games.swiss.apart import wishes_in
from judgedesk._games.swiss.checks import double_bookings, history_warnings
from judgedesk._games.swiss.cut.stages import key_of
from judgedesk._games.swiss.record import MOST_ROUNDS, Entered, Match, Record, is_swiss
from judgedesk._games.swiss.rules import Rules
from judgedesk._games.swiss.sheet import witness
from judgedesk._games.swiss.sheet.byes import names_nobody
from judgedesk._games.swiss.sheet.parts import Part, parts_of
from judgedesk._games.swiss.sheet.rows import RowReader
from judgedesk._games.swiss.sheet.stages import Sign, outside_the_swiss
from judgedesk._games.swiss.sheet.vocabulary import VOCABULARY
from judgedesk._sheets.cells import whole_number
from judgedesk._sheets.grid import Sheet, missing_columns
from judgedesk._sheets.headings import Layout, shifted_rows
from judgedesk._sheets.names import Roster
from judgedesk._sheets.saved import PLANNED


def read(sheets: Sequence[Sheet], rules: Rules) -> Reading[Record]:
    warnings: list[Problem] = []
    parts = parts_of(sheets, rules, warnings)
    if fatal := [fault for part in parts for fault in (*part.layout.faults, *_missing_columns(part))]:
        raise RefusedError(*dict.fromkeys(fatal))
    typed: Counter[str] = Counter()
    for layout, indexes, *_ in parts:
        for field in VOCABULARY.required:
            rows, column = layout.sheet.rows, layout.columns[field]
            typed.update([rows[index][column] for index in indexes])
    roster = Roster(
        {cell: count for cell, count in typed.items() if not names_nobody(cell)}, Place(sheets[0].file)
    )
    faults: list[Problem] = []
    matches: list[Match] = []
    origins: list[tuple[Layout, int]] = []
    signs: dict[int, Sign] = {}
    for layout, indexes, rounds, knockouts in parts:
        reader, rows = RowReader(layout, roster), layout.sheet.rows
        in_cut, refused = outside_the_swiss(layout, indexes, rounds, knockouts)
        refused |= shifted_rows(layout, indexes)
        faults += refused.values()
        warnings += witness.left_out_numbers(layout, indexes)
        has_witness = "points_a" in layout.columns or "loser" in layout.columns
        for index, round_cell in zip(indexes, rounds, strict=True):
            match, findings = reader.read(rows[index], round_cell, in_cut=index in in_cut)
            is_sound = index not in refused
            for field, problem, is_fault in findings if is_sound else ():
                cited = field if field in layout.columns or not field.startswith("score") else "score"
                (faults if is_fault else warnings).append(problem.at(layout.place(index, cited)))
                is_sound = is_sound and not is_fault
            if is_sound and has_witness and (fault := witness.two_winners(match, layout, index, roster)):
                faults.append(fault)
            elif is_sound:
                if index in in_cut:
                    signs[len(matches)] = in_cut[index]
                matches.append(match)
                origins.append((layout, index))
    if signs:
        from judgedesk._games.swiss.sheet import knockout  # most sheets have none, and are read sooner

        matches, origins = knockout.with_rounds((matches, origins), signs, rules, faults, warnings)
    matches, origins = _without_double_bookings(matches, origins, faults)
    matches, origins, ahead = _without_byes_ahead(matches, origins)
    if signs:
        matches, origins = knockout.without_misplaced((matches, origins), rules, faults)
    for at, problem in history_warnings(matches):
        warnings.append(problem.at(origins[at][0].sheet.place(origins[at][1])))
    warnings += [*witness.other_points(matches, origins, rules), *witness.doubts(matches, origins, rules)]
    warnings += [*roster.warnings, *_missing_rounds(matches, Place(sheets[0].file))]
    marks = marks_of(sheets[0], roster, warnings)
    wishes = wishes_in(marks, ahead, Place(sheets[0].file), warnings)
    wishes = wishes._replace(rounds=_planned(sheets[0], warnings))
    record = Entered(matches, Entries.of_marks(marks), wishes)
    if signs:
        record = knockout.with_bracket_order(record, rules)
    faults, warnings = (list(map(rules.cites.cited, each)) for each in (faults, warnings))
    return Reading(record, not matches, roster, faults, warnings, parts[-1].layout)


def _planned(sheet: Sheet, warnings: list[Problem]) -> int | None:
    cell = sheet.properties.get(PLANNED, "")
    if 1 <= (rounds := whole_number(cell) or 0) <= MOST_ROUNDS:
        return rounds
    if cell:
        cause = Msg("This is not a number of rounds, so the size of the field decides.")
        fix = Msg("Write it as in: {example}.", example="5")
        warnings.append(
            Problem("bad_planned", cause, fix, place=Place(sheet.file, column=PLANNED, value=cell))
        )
    return None


def _missing_columns(part: Part) -> list[Problem]:
    columns = part.layout.columns
    missing = (
        [] if "score" in columns else [field for field in ("score_a", "score_b") if field not in columns]
    )
    if "round" not in columns and not any(part.rounds) and part.indexes and not part.knockouts:
        missing.insert(0, "round")
    return [missing_columns(missing, part.layout.sheet.place(part.layout.index))] if missing else []


def _without_double_bookings(
    matches: list[Match], origins: list[tuple[Layout, int]], faults: list[Problem]
) -> tuple[list[Match], list[tuple[Layout, int]]]:
    """Nothing says which of two such matches is true, so neither counts. An exact copy counts once."""
    spoiled = set()
    for earlier, later, player in double_bookings(matches):
        layout, index = origins[later]
        if later not in spoiled:
            cause = Msg(
                "{player} already plays in round {round}, in row {row}.",
                player=player,
                round=key_of(matches[later].round),
                row=origins[earlier][1] + 1,
            )
            place = layout.place(index, "player_a" if player == matches[later].player_a else "player_b")
            faults.append(
                Problem(
                    "plays_twice",
                    cause,
                    Msg("Keep one row for each match, and check the round."),
                    "pairing",
                    place,
                )
            )
        spoiled |= {later} if matches[earlier] == matches[later] else {earlier, later}
    if not spoiled:
        return matches, origins
    kept = [at for at in range(len(matches)) if at not in spoiled]
    return [matches[at] for at in kept], [origins[at] for at in kept]


def _without_byes_ahead(
    matches: list[Match], origins: list[tuple[Layout, int]]
) -> tuple[list[Match], list[tuple[Layout, int]], list[Match]]:
    """Stated byes may be written down in advance, and do not make a round."""
    if all(match.stated is None for match in matches):
        return matches, origins, []
    last = max((each.round for each in matches if each.stated is None and is_swiss(each.round)), default=0)
    ahead = [match for match in matches if is_swiss(match.round) and match.round > last]
    kept = [at for at, match in enumerate(matches) if not (is_swiss(match.round) and match.round > last)]
    return [matches[at] for at in kept], [origins[at] for at in kept], ahead


def _missing_rounds(matches: Record, file: Place) -> list[Problem]:
    rounds = set(filter(is_swiss, {match.round for match in matches}))
    missing = sorted(set(range(1, max(rounds, default=0))) - rounds)
    cause = Msg("These rounds have no match: {rounds}.", rounds=missing)
    return (
        [Problem("missing_rounds", cause, Msg("Check the rounds' numbers."), "rounds", file)]
        if missing
        else []
    )
