// Taking back a player's leaving, and what came of it, when it is too late to undo.

import { endSpeeches, told, upheld } from "./play-flow.js";
import { except, LAST_FOUL, SEATS } from "./play-state.js";

/** @import {Settings, State} from "./play-state.js" */

/**
 * During the speeches, or before the shot.
 * @type {(state: State, seat: number, settings: Settings) => State}
 */
export function reinstated(before, seat, settings) {
  const isCause = `${cancellers(before)}` === `${seat}`;
  /** @type {(counts: number[], most: number) => number[]} */
  const atMost = (counts, most) => counts.map((count, at) => (at + 1 === seat ? Math.min(count, most) : count));
  let state = {
    ...told(before, "reinstated", [seat]),
    left: except(before.left, [seat]),
    fouls: atMost(before.fouls, LAST_FOUL - 1),
    technical_fouls: atMost(before.technical_fouls, settings.technical_fouls - 1),
  };
  if (state.first_killed === seat) state = { ...state, first_killed: null, best_move: [], named_red: [] };
  if (isCause && state.vote_cancelled) state = { ...state, vote_cancelled: false };
  else if (isCause) state = { ...state, phase: "speech", day: state.day - 1, votes: [] };
  return state.phase === "speech" ? inTheDay(state, seat) : state;
}

/**
 * Whose removals cancel the nearest vote, or cancelled the one that this night follows.
 * @type {(state: State) => number[]}
 */
function cancellers(state) {
  const isJustPast = state.phase === "shot" && !state.vote_cancelled;
  /** @type {number[]} */
  let seats = [];
  for (const each of upheld(state)) {
    if (each.kind === "vote_cancelled" && isJustPast && each.day === state.day - 1) return seats;
    if (each.kind === "vote_cancelled") seats = [];
    else if (each.kind === "removed") seats.push(...each.seats);
  }
  return state.vote_cancelled ? seats : [];
}

/**
 * Today's, from the story, since a player who leaves is struck off the list.
 * @type {(state: State) => number[]}
 */
function nominated(state) {
  /** @type {number[]} */
  let named = [];
  for (const { kind, seats } of state.story.filter((each) => each.day === state.day)) {
    if (kind === "nominees") named = seats;
    else if (kind === "nominated") named = [...except(named, seats), ...seats];
    else if (kind === "withdrew") named = except(named, seats);
  }
  return named;
}

/**
 * Their nomination stands. A speech that they are owed comes in its turn, or next if that has passed.
 * @type {(state: State, seat: number) => State}
 */
function inTheDay(before, seat) {
  const { tied, opener } = before;
  const state = { ...before, nominees: nominated(before).filter((each) => each === seat || before.nominees.includes(each)) };
  if (tied.length && tied.every((each) => !state.left.includes(each))) return { ...state, phase: "split", queue: tied };
  const turn = (/** @type {number} */ each) => (each - opener + SEATS.length) % SEATS.length;
  const queue = [...state.queue];
  const ahead = queue.slice(1).filter((each) => turn(each) < turn(seat));
  if (!state.spoken.includes(seat)) queue.splice(1 + ahead.length, 0, seat);
  const next = { ...state, queue, tied: [] };
  return queue.length ? next : endSpeeches(next);
}
