// The rules of play: `apply(state, step, settings)` gives the next state, or refuses the step. No DOM, clock or scoring.

import * as flow from "./play-flow.js";
import { told } from "./play-flow.js";
import { reinstated } from "./play-reinstating.js";
import { blacks, canCheck, except, isCritical, isLeaving, LAST_FOUL, living, START, team, turn } from "./play-state.js";

/** @import {Settings, State} from "./play-state.js" */
/**
 * As docs/game-logs.md describes it.
 * @typedef {object} Step
 * @property {string} do
 * @property {number} [at]
 * @property {number} [seat]
 * @property {number[]} [seats]
 * @property {number[]} [reds]
 * @property {string[]} [roles]
 * @property {boolean} [nine]
 * @property {boolean} [carried]
 * @property {Record<string, number>} [shots]
 * @property {boolean} [technical]
 * @property {boolean} [critical]
 * @property {"red" | "black"} [team]
 * @property {number[]} [out]
 * @property {number[]} [back]
 * @property {string} [result]
 * @property {boolean} [vote_cancelled]
 * @property {number} [pardon]
 * @property {number[]} [nominees]
 * @property {number} [floor]
 * @property {boolean} [night]
 * @property {number} [reinstate]
 * @property {string} [set]
 * @property {string} [text]
 */
/** @typedef {(state: State, step: Step, settings: Settings) => State} Rule */
/** @typedef {{state: State, began: number, since: number, paused: number, fault: boolean}} Course */

export const BEST_MOVE_SEATS = 3;
const DEAL = "citizen,citizen,citizen,citizen,citizen,citizen,don,mafia,mafia,sheriff";
const VOTING = ["vote", "split", "lift"];
const OTHER_TEAM = { red: "black", black: "red" };

class IllegalStep extends Error {}

/** @param {unknown} holds */
function need(holds) {
  if (!holds) throw new IllegalStep();
}

/** @type {(state: State, ...phases: string[]) => void} */
const during = (state, ...phases) => need(phases.includes(state.phase));

/** @type {(state: State) => void} */
const underWay = (state) => need(state.phase !== "deal" && state.phase !== "over");

/** @type {(state: State, seats: number[]) => void} */
const alive = (state, seats) => need(new Set(except(seats, state.left)).size === seats.length);

/** @type {(state: State, seat: number) => void} */
const atTheTable = (state, seat) => alive(state, isLeaving(state, seat) ? [] : [seat]);

/** @type {(roles: string[]) => void} */
const fullDeal = (roles) => need(`${[...roles].sort()}` === DEAL);

/** @type {(state: State, seat: number, critical?: boolean) => State} */
function remove(state, seat, critical) {
  atTheTable(state, seat);
  const isKey = state.phase === "best_move" && state.roles[seat - 1] !== "citizen";
  const rule = (critical ?? isCritical(state)) ? "critical_removal" : "removal";
  const rules = isKey ? `${rule} best_move_removal` : rule;
  if (isLeaving(state, seat)) return flow.without(told(state, "removed_leaving", [seat], [], rules), seat);
  const gone = flow.putOut(told(state, "removed", [seat], [], rules), [seat]);
  return flow.without({ ...gone, vote_cancelled: true }, seat);
}

/**
 * Slips that are noticed too late to undo.
 * @type {(state: State, step: Step) => State}
 */
function corrected(before, { roles, pardon, nominees, floor }) {
  let state = before;
  if (roles) {
    fullDeal(roles);
    state = flow.withRoles(told(state, "roles_corrected"), roles);
  }
  if (pardon) {
    alive(state, [pardon]);
    need(state.fouls[pardon - 1]);
    const fouls = state.fouls.map((count, at) => count - Number(at + 1 === pardon));
    state = { ...told(state, "pardoned", [pardon]), fouls, silenced: except(state.silenced, [pardon]) };
  }
  if (nominees) {
    during(state, "speech");
    alive(state, nominees);
    state = { ...told(state, "nominees", nominees), nominees, has_nominated: false };
  }
  if (floor) {
    during(state, "speech");
    alive(state, [floor]);
    const queue = [floor, ...except(state.queue, [floor])];
    state = { ...told(state, "floor", [floor]), queue, has_nominated: false, just_silenced: false };
  }
  return state;
}

/** @type {Record<string, Rule>} */
const RULES = {
  note: (state, { text }) => told(state, "note", [], [], text),
  clock: (state) => state,

  deal(state, { roles = [], nine }) {
    during(state, "deal");
    fullDeal(roles);
    return { ...state, roles, phase: "meeting", left: nine ? [10] : [] };
  },

  next(state, _, settings) {
    during(state, "meeting", "free_seating", "speech", "split", "last_word");
    if (state.phase === "meeting" && settings.free_seating_seconds) return { ...state, phase: "free_seating" };
    if (state.phase === "speech") return flow.endSpeech(state);
    if (state.phase === "split") {
      const queue = state.queue.slice(1);
      return queue.length ? { ...state, queue } : { ...state, phase: "vote", queue: state.tied };
    }
    return state.phase === "last_word" ? flow.endLastWord(state) : flow.beginDay(state);
  },

  nominate(state, { seat = 0 }) {
    during(state, "speech");
    alive(state, [seat]);
    need(!state.has_nominated && !state.nominees.includes(seat));
    const nominees = [...state.nominees, seat];
    return { ...told(state, "nominated", [seat], [state.queue[0]]), nominees, has_nominated: true };
  },

  withdraw(state, _, settings) {
    during(state, "speech");
    need(state.has_nominated && settings.withdraw_nomination);
    const next = told(state, "withdrew", state.nominees.slice(-1), [state.queue[0]]);
    return { ...next, nominees: state.nominees.slice(0, -1), has_nominated: false };
  },

  vote(state, { seats = [] }, settings) {
    during(state, "vote");
    alive(state, [...seats, ...state.votes.flat()]);
    const [nominee, ...queue] = state.queue;
    const next = { ...told(state, "votes", [nominee], seats), queue, votes: [...state.votes, seats] };
    return queue.length > 1 ? next : flow.countVotes(next, settings);
  },

  lift(state, { seats = [], carried }, settings) {
    during(state, "lift");
    alive(state, seats);
    const table = living(state).length;
    if (!(carried ?? 2 * seats.length > table)) return flow.beginNight(told(state, "stayed", state.tied, seats));
    need(settings.lift_three_of_nine || state.day !== 1 || state.tied.length !== 3 || table !== 9);
    return flow.voteOut(state, state.tied, "lifted", seats);
  },

  shoot(state, { shots = {} }, settings) {
    during(state, "shot");
    const shooters = Object.keys(shots).map(Number);
    need(!except(shooters, blacks(state)).length);
    const targets = [...new Set(Object.values(shots))].sort((one, other) => one - other);
    const isKill =
      shooters.length === blacks(state).length && targets.length === 1 && !state.left.includes(targets[0]);
    return flow.endShot(told(state, isKill ? "killed" : "miss", targets), isKill ? targets[0] : null, settings);
  },

  check(state, { seat }, settings) {
    during(state, "don", "sheriff");
    need(!seat || canCheck(state));
    const next = seat ? told(state, `${state.phase}_check`, [seat], [state.roles.indexOf(state.phase) + 1]) : state;
    return state.phase === "don" ? { ...next, phase: "sheriff" } : flow.endChecks(next, settings);
  },

  best_move(state, { seats = [], reds = [] }, settings) {
    during(state, "best_move");
    if (settings.first_killed_names === "colours") {
      const named = [...seats, ...reds];
      need(new Set(except(named, state.queue)).size === named.length && named.length <= (settings.colours_named ?? 0));
      const next = told(told(state, "named_black", seats, state.queue), "named_red", reds, state.queue);
      return flow.beginMorning({ ...next, best_move: seats, named_red: reds });
    }
    need(!reds.length);
    need(new Set(seats).size === seats.length && seats.length <= BEST_MOVE_SEATS);
    return flow.beginMorning({ ...told(state, "best_move", seats, state.queue), best_move: seats });
  },

  foul(before, { seat = 0, technical, critical }, settings) {
    underWay(before);
    atTheTable(before, seat);
    const field = technical ? "technical_fouls" : "fouls";
    const counts = before[field].map((each, at) => each + Number(at + 1 === seat));
    const count = counts[seat - 1];
    const state = { ...told(before, technical ? "technical_foul" : "foul", [seat], [], `${count}`), [field]: counts };
    if (count >= (technical ? settings.technical_fouls : LAST_FOUL)) return remove(state, seat, critical);
    if (technical || count !== LAST_FOUL - 1) return state;
    const isSpeaking = state.phase === "speech" && state.queue[0] === seat;
    return { ...state, silenced: [...state.silenced, seat], just_silenced: isSpeaking || state.just_silenced };
  },

  remove(state, { seat = 0, critical }) {
    underWay(state);
    return remove(state, seat, critical);
  },

  forfeit(state, { seat = 0 }) {
    underWay(state);
    const left = state.left.includes(seat) ? state.left : [...state.left, seat];
    return flow.ended({ ...told(state, "forfeit", [seat]), left }, OTHER_TEAM[team(state, seat)]);
  },

  concede(state, { team: losers = "red" }) {
    underWay(state);
    return flow.ended(told(state, `${losers}_concedes`), OTHER_TEAM[losers]);
  },

  override(before, step, settings) {
    const { reinstate, back = [], out = [], vote_cancelled, night, result } = step;
    need(before.phase !== "deal");
    let state = corrected(before, step);
    if (reinstate) {
      during(state, "speech", "shot");
      need(state.left.includes(reinstate));
      state = reinstated(state, reinstate, settings);
    }
    if (back.length) {
      during(state, "speech", "shot");
      state = { ...told(state, "brought_back", back), left: except(state.left, back) };
    }
    if (back.includes(state.first_killed ?? 0)) state = { ...state, first_killed: null, best_move: [], named_red: [] };
    alive(state, out);
    state = { ...state, vote_cancelled: vote_cancelled ?? state.vote_cancelled };
    if (out.length) state = out.reduce(flow.without, flow.putOut(told(state, "put_out", out), out));
    if (night) during(state, "speech", ...VOTING);
    if (night || (vote_cancelled && VOTING.includes(state.phase))) state = flow.cancelVote(state);
    return result ? flow.ended(told(state, "declared", [], [], result), result) : state;
  },
};

/**
 * @param {State} state
 * @param {Step} step
 * @param {Settings} settings
 * @returns {State | null} Null if the rules refuse the step.
 */
export function apply(state, step, settings) {
  try {
    return RULES[step.do]?.(state, step, settings) ?? null;
  } catch (error) {
    if (error instanceof IllegalStep) return null;
    throw error;
  }
}

/**
 * The steps that no undo has taken back.
 * @param {Step[]} steps
 */
export function standing(steps) {
  const kept = [];
  for (const step of steps) {
    if (step.do === "undo") kept.pop();
    else kept.push(step);
  }
  return kept;
}

/**
 * Where a log leaves the game and its timer. A step that the rules refuse changes nothing.
 * @param {Step[]} steps
 * @param {Settings} settings
 * @returns {Course}
 */
export function followed(steps, settings) {
  let [state, began, since, paused, fault] = [START, 0, 0, 0, false];
  for (const step of standing(steps)) {
    const [next, at] = [apply(state, step, settings), step.at ?? 0];
    began ||= at;
    fault ||= !next;
    if (step.set === "restart" || turn(next ?? state) !== turn(state)) [since, paused] = [at, 0];
    else if (step.set === "pause") paused ||= at;
    else if (step.set === "resume" && paused) [since, paused] = [since + at - paused, 0];
    state = next ?? state;
  }
  return { state, began, since, paused, fault };
}
