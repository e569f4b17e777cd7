// How one phase leads to the next.

import { blacks, except, isNight, living } from "./play-state.js";

/** @import {Settings, State} from "./play-state.js" */

const QUIET_NIGHTS = 3;
const LEAVING = ["voted_out", "lifted", "removed", "put_out"];
const DECLARATIONS = ["forfeit", "red_concedes", "black_concedes", "declared"];

/** @type {(state: State, kind: string, seats?: number[], by?: number[], text?: string) => State} */
export const told = (state, kind, seats = [], by = [], text = "") => ({
  ...state,
  story: [...state.story, { day: state.day, at_night: isNight(state), kind, seats, by, text }],
});

/**
 * The story, in which a player who was reinstated has never left.
 * @type {(state: State) => State["story"]}
 */
export const upheld = ({ story }) =>
  story.map((each, at) => {
    if (![...LEAVING, "removed_leaving"].includes(each.kind)) return each;
    const returned = story.slice(at).flatMap((later) => (later.kind === "reinstated" ? later.seats : []));
    return { ...each, seats: except(each.seats, returned) };
  });

/** @type {(state: State, seats: number[]) => State} */
export const putOut = (state, seats) => decided({ ...state, left: [...state.left, ...seats], quiet_nights: 0 });

/** @type {(state: State) => State} */
export function decided(state) {
  const count = blacks(state).length;
  const won = !count ? "red" : 2 * count >= living(state).length ? "black" : "";
  return { ...state, result: state.result || won };
}

/**
 * A win that came from counting the living is counted again, and the game goes on if there is none.
 * @type {(state: State, roles: string[]) => State}
 */
export function withRoles(before, roles) {
  const stands = before.result === "draw" || before.story.some((each) => DECLARATIONS.includes(each.kind));
  const state = decided({ ...before, roles, result: stands ? before.result : "" });
  if (state.result) return state.phase === "last_word" ? state : ended(state, state.result);
  if (state.phase !== "over") return state;
  const last = state.story.filter((each) => [...LEAVING, "killed"].includes(each.kind)).at(-1);
  return last && !last.at_night ? beginNight(state) : beginDay(state);
}

/** @type {(state: State, result: string) => State} */
export const ended = (state, result) => ({ ...state, result, phase: "over", queue: [], victim: null });

/** @type {(state: State) => State} */
export function beginDay(state) {
  if (state.result) return ended(state, state.result);
  const after = living(state).filter((seat) => seat > state.opener);
  const queue = [...after, ...except(living(state), after)];
  const afresh = { spoken: [], nominees: [], has_nominated: false, tied: [], votes: [], victim: null };
  return { ...state, ...afresh, phase: "speech", queue, opener: queue[0] };
}

/** @type {(state: State) => State} */
export function endSpeech(state) {
  const silenced = state.silenced.filter((seat) => seat !== state.queue[0] || state.just_silenced);
  const spoken = [...state.spoken, state.queue[0]];
  const next = { ...state, queue: state.queue.slice(1), spoken, has_nominated: false, silenced, just_silenced: false };
  return next.queue.length ? next : endSpeeches(next);
}

/** @type {(state: State) => State} */
export function endSpeeches(state) {
  const count = state.nominees.length;
  if (state.vote_cancelled) return cancelVote(state);
  if (!count || (count === 1 && state.day === 0)) return beginNight(told(state, "no_vote"));
  if (count === 1) return voteOut(state, state.nominees, "voted_out");
  return { ...state, phase: "vote", queue: state.nominees, votes: [] };
}

/** @type {(state: State) => State} */
export const cancelVote = (state) => beginNight({ ...told(state, "vote_cancelled"), vote_cancelled: false });

/**
 * The last nominee's hands are those that have not been raised.
 * @type {(state: State, settings: Settings) => State}
 */
export function countVotes(before, settings) {
  const nominees = before.tied.length ? before.tied : before.nominees;
  const rest = except(living(before), before.votes.flat());
  const counts = [...before.votes, rest].map((hands) => hands.length);
  const state = told(before, "votes", nominees.slice(-1), rest);
  const leaders = nominees.filter((_, at) => counts[at] === Math.max(...counts));
  const nobodyLeaves = state.day === 0 && settings.leave_on_day_0 === false;
  if (nobodyLeaves && (leaders.length === 1 || `${leaders}` === `${state.tied}`)) {
    return beginNight(told(state, "spared", leaders));
  }
  if (leaders.length === 1) return voteOut(state, leaders, "voted_out");
  if (`${leaders}` !== `${state.tied}`) {
    return { ...told(state, "split", leaders), phase: "split", queue: leaders, tied: leaders, votes: [] };
  }
  if (leaders.length === living(state).length) return beginNight(told(state, "stayed", leaders));
  return { ...state, phase: "lift", queue: leaders };
}

/** @type {(state: State, seats: number[], kind: string, by?: number[]) => State} */
export const voteOut = (state, seats, kind, by = []) => ({
  ...putOut(told(state, kind, seats, by), seats),
  phase: "last_word",
  queue: seats,
  is_morning: false,
});

/** @type {(state: State) => State} */
export function endLastWord(state) {
  const next = { ...state, queue: state.queue.slice(1) };
  return next.queue.length ? next : afterLastWords(next);
}

/** @type {(state: State) => State} */
const afterLastWords = (state) => (state.is_morning ? beginDay(state) : beginNight(state));

/** @type {(state: State) => State} */
export const beginNight = (state) =>
  state.result ? ended(state, state.result) : { ...state, phase: "shot", day: state.day + 1, queue: [] };

/** @type {(state: State, victim: number | null, settings: Settings) => State} */
export function endShot(state, victim, settings) {
  if (victim === null) {
    const quiet = { ...state, quiet_nights: state.quiet_nights + 1 };
    return quiet.quiet_nights >= QUIET_NIGHTS ? ended(quiet, "draw") : { ...quiet, phase: "don" };
  }
  const isFirst = state.first_killed === null && (state.day === 1 || settings.first_killed_after_miss);
  const next = putOut({ ...state, victim, first_killed: isFirst ? victim : state.first_killed }, [victim]);
  return next.result ? endChecks(next, settings) : { ...next, phase: "don" };
}

/**
 * The first killed has a best move, unless two or more left on day 0.
 * @type {(state: State, settings: Settings) => State}
 */
export function endChecks(state, settings) {
  const left = upheld(state).flatMap((each) => (each.day === 0 && LEAVING.includes(each.kind) ? each.seats : []));
  const hasMove = settings.first_killed_names !== "nothing" && left.length < 2;
  if (state.victim && state.victim === state.first_killed && hasMove) {
    return { ...state, phase: "best_move", queue: [state.victim] };
  }
  return beginMorning(state);
}

/** @type {(state: State) => State} */
export const beginMorning = (state) =>
  state.victim ? { ...state, phase: "last_word", queue: [state.victim], is_morning: true } : beginDay(state);

/**
 * Moves on after a player has gone with no last word, from whatever was happening.
 * @type {(state: State, seat: number) => State}
 */
export function without(before, seat) {
  const wasFirst = before.queue[0] === seat;
  const state = {
    ...before,
    queue: except(before.queue, [seat]),
    nominees: except(before.nominees, [seat]),
    has_nominated: before.has_nominated && !wasFirst && before.nominees.at(-1) !== seat,
    just_silenced: before.just_silenced && !wasFirst,
    victim: before.victim === seat ? null : before.victim,
  };
  if (state.phase === "last_word") return state.queue.length ? state : afterLastWords(state);
  if (state.result) return ended(state, state.result);
  if (["vote", "split", "lift"].includes(state.phase)) return cancelVote(state);
  if (state.queue.length) return state;
  return state.phase === "best_move" ? beginDay(state) : state.phase === "speech" ? endSpeeches(state) : state;
}
