// What each tap means at each moment of a game. No DOM, so that taps can be counted and tested without a browser.

import { apply, BEST_MOVE_SEATS, standing } from "./play.js";
import { blacks, canCheck, except, LAST_FOUL, living, SEATS, turn } from "./play-state.js";

/** @import {Step} from "./play.js" */
/** @import {Settings, State} from "./play-state.js" */
/**
 * Taps that are not yet a step. `mode` is a job that was chosen from the menu, or a miss. `under` is what a job interrupted.
 * @typedef {{mode?: string, picked?: number[], reds?: number[], under?: Draft}} Draft
 */
/** @typedef {{steps?: Step[], draft?: Draft}} Act */
/** @typedef {{draft: Draft, steps: number}} Tap The draft before it, and how many steps it made. */
/** @typedef {{word: string, blanks?: Record<string, unknown>}} Said */
/** @typedef {Said & {act: Act | null, quiet?: boolean, leadsTo?: State | null}} Button */
/**
 * @typedef {object} Offer
 * @property {Said} [hint]
 * @property {Button} main `quiet` where the usual next action is to tap a seat.
 * @property {Button} [other]
 * @property {number[]} [picked]
 * @property {(seat: number) => Act | null} [seat]
 * @property {Record<number, number[]>} [shots] In a miss, who shot at each seat.
 * @property {Record<number, string>} [colours] The word for each seat that the first killed has named.
 * @property {string[]} [roles] Dealt, while the game has not begun.
 */
/** @typedef {{state: State, settings: Settings, draft: Draft, size: number, shuffled: (seats: number[]) => number[]}} Table */

const KEY_ROLES = ["don", "mafia", "mafia", "sheriff"];

/** @type {(table: Table) => Button} */
const cancel = ({ draft }) => ({ word: "cancel", act: { draft: draft.under ?? {} }, quiet: true });

/**
 * Without their fourth foul they would be at the table, unlike one who got it in a last word.
 * @type {(state: State, seat: number) => boolean}
 */
function isFouledOut({ story, fouls, left }, seat) {
  const removal = story.filter((each) => each.kind.startsWith("removed") && each.seats[0] === seat).at(-1);
  return left.includes(seat) && fouls[seat - 1] >= LAST_FOUL && removal?.kind === "removed";
}

/** @type {Record<string, (seat: number, state: State) => Step>} */
const JOBS = {
  technical: (seat) => ({ do: "foul", seat, technical: true }),
  remove: (seat) => ({ do: "remove", seat }),
  forfeit: (seat) => ({ do: "forfeit", seat }),
  pardon: (seat, state) => ({ do: "override", [isFouledOut(state, seat) ? "reinstate" : "pardon"]: seat }),
  floor: (seat) => ({ do: "override", floor: seat }),
  out: (seat) => ({ do: "override", out: [seat] }),
  back: (seat) => ({ do: "override", reinstate: seat }),
};

/** @type {Record<string, Step>} */
const AT_ONCE = {
  red_concedes: { do: "concede", team: "red" },
  black_concedes: { do: "concede", team: "black" },
  restart: { do: "clock", set: "restart" },
  night: { do: "override", night: true },
  keep_vote: { do: "override", vote_cancelled: false },
  cancel_vote: { do: "override", vote_cancelled: true },
  red: { do: "override", result: "red" },
  black: { do: "override", result: "black" },
  draw: { do: "override", result: "draw" },
};

/** @type {(table: Table, ...steps: Step[]) => Act | null} */
function ifLegal({ state, settings }, ...steps) {
  /** @type {State | null} */
  let reached = state;
  for (const step of steps) reached = reached && apply(reached, step, settings);
  return reached && { steps };
}

/** @type {(draft: Draft, picked: number[], seat: number) => Act} */
const toggled = (draft, picked, seat) => ({
  draft: { ...draft, picked: picked.includes(seat) ? except(picked, [seat]) : [...picked, seat] },
});

/** @type {(seats: number[]) => number[]} */
const inOrder = (seats) => SEATS.filter((seat) => seats.includes(seat));

/** @type {(picked: number[]) => string[]} */
const rolesOf = (picked) => SEATS.map((seat) => KEY_ROLES[picked.indexOf(seat)] ?? "citizen");

/** @type {(table: Table) => Offer} */
function next(table) {
  const step = { do: "next" };
  return { main: { word: "next", act: { steps: [step] }, leadsTo: apply(table.state, step, table.settings) } };
}

/** @type {(table: Table) => Offer} */
function deal(table) {
  const { mode, picked = [] } = table.draft;
  const seats = SEATS.slice(0, table.size);
  if (picked.length === KEY_ROLES.length) {
    const roles = rolesOf(picked);
    const step = mode ? { do: "override", roles } : { do: "deal", roles, ...(table.size < 10 && { nine: true }) };
    return { hint: { word: "hold_a_seat" }, main: { word: mode ? "save" : "begin", act: { steps: [step] } }, roles };
  }
  const hint = { word: `tap_${KEY_ROLES[picked.length]}` };
  const random = { draft: { picked: table.shuffled(seats).slice(0, KEY_ROLES.length) } };
  return {
    hint,
    picked,
    main: mode || picked.length ? cancel(table) : { word: "deal", act: random },
    seat: (seat) => toggled(table.draft, picked, seat),
  };
}

/** @type {(table: Table) => Offer} */
function speech(table) {
  const { has_nominated, nominees } = table.state;
  const withdrawn = has_nominated ? [{ do: "withdraw" }] : [];
  const canChange = table.settings.withdraw_nomination;
  return {
    ...next(table),
    hint: !has_nominated ? { word: "tap_nominee" } : canChange ? { word: "tap_to_withdraw" } : undefined,
    seat: (seat) =>
      has_nominated && seat === nominees.at(-1)
        ? ifLegal(table, ...withdrawn)
        : ifLegal(table, ...withdrawn, { do: "nominate", seat }),
  };
}

/** @type {(table: Table, voters: number[], picked: number[]) => Pick<Offer, "picked" | "seat" | "other">} */
function hands(table, voters, picked) {
  const all = picked.length < voters.length;
  return {
    picked,
    seat: (seat) => (voters.includes(seat) ? toggled(table.draft, picked, seat) : null),
    other: { word: all ? "all_hands" : "no_hands", act: { draft: { picked: all ? voters : [] } } },
  };
}

/** @type {(table: Table) => Offer} */
function vote(table) {
  const { state, draft } = table;
  const [nominee, ...later] = state.queue;
  const voters = except(living(state), state.votes.flat());
  const picked = voters.filter((seat) => draft.picked?.includes(seat));
  // In a split, hands mostly go up as they did the first time, so one tap raises those. No hand starts raised.
  const earlier = state.story.filter((each) => each.kind === "votes" && each.seats[0] === nominee).at(-1);
  const again = state.tied.length && !picked.length ? voters.filter((seat) => earlier?.by.includes(seat)) : [];
  const same = { word: "same_hands", act: { draft: { picked: again } } };
  // Once every hand is up, there is nothing to ask about the other nominees.
  const skipped = picked.length === voters.length ? later.slice(1).map(() => ({ do: "vote" })) : [];
  const steps = [{ do: "vote", seats: picked }, ...skipped];
  const rest = { seat: later[0], count: voters.length - picked.length };
  return {
    ...hands(table, voters, picked),
    ...(again.length > 0 && { other: same }),
    hint: later.length === 1 ? { word: "tap_last_hands", blanks: rest } : { word: "tap_hands" },
    main: { word: "against", blanks: { seat: nominee, count: picked.length }, act: { steps } },
  };
}

/** @type {(table: Table) => Offer} */
function lift(table) {
  if (!ifLegal(table, { do: "lift", carried: true })) {
    return { hint: { word: "no_lift" }, main: { word: "all_stay", act: { steps: [{ do: "lift" }] } } };
  }
  const [voters, picked] = [living(table.state), inOrder(table.draft.picked ?? [])];
  const blanks = { count: picked.length, of: voters.length };
  const word = 2 * picked.length > voters.length ? "they_leave" : "they_stay";
  const main = { word, blanks, act: { steps: [{ do: "lift", seats: picked }] } };
  return { ...hands(table, voters, picked), hint: { word: "tap_lift" }, main };
}

/** @type {(table: Table) => Offer} */
function shot({ state, draft }) {
  const shooters = blacks(state);
  /** @type {(targets: number[]) => Act} */
  const shoot = (targets) => {
    const shots = shooters.flatMap((seat, at) => (targets[at] ? [[seat, targets[at]]] : []));
    return { steps: [{ do: "shoot", shots: Object.fromEntries(shots) }] };
  };
  if (draft.mode !== "miss") {
    return {
      hint: { word: "tap_victim" },
      main: { word: "miss", act: shooters.length > 1 ? { draft: { mode: "miss" } } : shoot([]), quiet: true },
      seat: (seat) => (state.left.includes(seat) ? null : shoot(shooters.map(() => seat))),
    };
  }
  const targets = draft.picked ?? [];
  /** @type {(seat: number) => Act} */
  const aimed = (seat) =>
    targets.length + 1 < shooters.length ? { draft: { ...draft, picked: [...targets, seat] } } : shoot([...targets, seat]);
  return {
    hint: { word: "tap_target", blanks: { seat: shooters[targets.length] } },
    picked: targets,
    shots: Object.fromEntries(targets.map((target) => [target, shooters.filter((_, at) => targets[at] === target)])),
    main: { word: "just_a_miss", act: shoot(targets) },
    other: { word: "no_shot", act: aimed(0) },
    seat: aimed,
  };
}

/** @type {(table: Table) => Offer} */
function check(table) {
  const act = { steps: [{ do: "check" }] };
  if (!canCheck(table.state)) return { hint: { word: "call_anyway" }, main: { word: "go_on", act } };
  return {
    hint: { word: "tap_checked" },
    main: { word: "no_check", act, quiet: true },
    seat: (seat) => ({ steps: [{ do: "check", seat }] }),
  };
}

/**
 * A seat's first tap names it black, the second red, and the third takes it back.
 * @type {(table: Table) => Offer}
 */
function colours(table) {
  const { picked = [], reds = [] } = table.draft;
  const seats = except(picked, reds);
  const step = { do: "best_move", seats, reds };
  return {
    hint: { word: "tap_colours", blanks: { count: table.settings.colours_named } },
    picked,
    colours: Object.fromEntries(picked.map((seat) => [seat, reds.includes(seat) ? "as_red" : "as_black"])),
    main: {
      word: picked.length ? "named_colours" : "named_none",
      blanks: { seats, by: reds },
      act: { steps: [step] },
      quiet: !picked.length,
    },
    seat(seat) {
      if (reds.includes(seat)) return { draft: { picked: except(picked, [seat]), reds: except(reds, [seat]) } };
      if (picked.includes(seat)) return { draft: { picked, reds: [...reds, seat] } };
      return ifLegal(table, { ...step, seats: [...seats, seat] }) && { draft: { picked: [...picked, seat], reds } };
    },
  };
}

/** @type {(table: Table) => Offer} */
function bestMove(table) {
  if (table.settings.first_killed_names === "colours") return colours(table);
  const { draft } = table;
  const picked = draft.picked ?? [];
  const act = { steps: [{ do: "best_move", seats: picked }] };
  return {
    hint: { word: "tap_named" },
    picked,
    main: { word: picked.length ? "named" : "named_none", blanks: { seats: picked }, act, quiet: !picked.length },
    seat: (seat) => (picked.length < BEST_MOVE_SEATS || picked.includes(seat) ? toggled(draft, picked, seat) : null),
  };
}

/** @type {(table: Table) => Offer} */
function nominees(table) {
  const picked = table.draft.picked ?? table.state.nominees;
  return {
    hint: { word: "tap_nominees" },
    picked,
    main: { word: "save", act: ifLegal(table, { do: "override", nominees: picked }) },
    other: cancel(table),
    seat: (seat) => (table.state.left.includes(seat) ? null : toggled(table.draft, picked, seat)),
  };
}

/** @type {Record<string, (table: Table) => Offer>} */
const OFFERS = {
  ...{ deal, speech, vote, lift, shot, don: check, sheriff: check, best_move: bestMove },
  ...{ roles: deal, miss: shot, nominees },
  over: () => ({ main: { word: "protocol", act: null } }),
};

/** @type {(table: Table) => Offer} */
export function offer(table) {
  const { mode = "" } = table.draft;
  if (mode in JOBS) {
    return { hint: { word: `job_${mode}` }, main: cancel(table), seat: (seat) => ifLegal(table, JOBS[mode](seat, table.state)) };
  }
  return (OFFERS[mode || table.state.phase] ?? next)(table);
}

/** @type {(table: Table, seat: number) => Act | null} */
export const foul = (table, seat) => ifLegal(table, { do: "foul", seat });

/**
 * What an item of the menu does. Null where it cannot be done now.
 * @type {(table: Table, job: string) => Act | null}
 */
export function chosen(table, job) {
  const { state } = table;
  if (job === (state.vote_cancelled ? "cancel_vote" : "keep_vote")) return null;
  if (job in AT_ONCE) return ifLegal(table, AT_ONCE[job]);
  const tried = job in JOBS ? SEATS.slice(0, table.size).map((seat) => JOBS[job](seat, state)) : [];
  if (job === "roles") tried.push({ do: "override", roles: state.roles });
  if (job === "nominees") tried.push({ do: "override", nominees: [] });
  return tried.some((step) => ifLegal(table, step)) ? { draft: { mode: job, under: table.draft.under ?? table.draft } } : null;
}

/**
 * The draft after a tap that made steps. Raised hands outlast a foul, a note or a job from the menu.
 * @type {(table: Table, steps: Step[], after: State) => Draft}
 */
export function draftAfter({ state, draft }, [step], after) {
  if (turn(after) !== turn(state)) return {};
  return ["foul", "clock", "note"].includes(step.do) && !step.technical ? draft : (draft.under ?? {});
}

/**
 * Takes back the last tap. One that was made on another phone is known by its steps, which share a moment.
 * @type {(steps: Step[], tap?: Tap) => Act | null}
 */
export function undo(steps, tap) {
  const kept = standing(steps);
  const at = kept.at(-1)?.at;
  let count = Math.min(kept.length, 1);
  while (at && kept.at(-count - 1)?.at === at) count++;
  return tap || count ? { steps: Array(tap?.steps ?? count).fill({ do: "undo" }), draft: tap?.draft ?? {} } : null;
}
