// Sending this phone's steps to the desk, for as long as it takes.

import { built } from "./console-screen.js";
import * as store from "./console-store.js";
import { followed } from "./play.js";
import { turn } from "./play-state.js";

/** @import {Game} from "./console-store.js" */
/** @typedef {{kind: "" | "ok" | "offline" | "denied" | "refused", said?: string}} Contact */

const TIMEOUT_MS = 8000;
const DRIFT_MS = 1500;

/** How the last try went, by a game's address. @type {Map<string, Contact>} */
export const contacts = new Map();

let token = "";

/**
 * @param {string} address
 * @param {"steps" | "log" | "protocol" | "board"} route
 */
export const deskPage = (address, route) =>
  built.routes[route].replace(/\{(\d)\}/g, (_, at) => address.split("/")[at]);

/**
 * @param {string} address
 * @param {object} [body]
 */
async function ask(address, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  const asked = Date.now();
  try {
    const response = await fetch(deskPage(address, "steps"), { ...request, signal: giveUp.signal });
    if (response.ok) {
      const answer = await response.json();
      const took = Date.now() - asked;
      const skew = Math.round(answer.now - asked - took / 2);
      if (Math.abs(skew - (store.read("skew") ?? 0)) > DRIFT_MS + took) store.write("skew", skew);
      token = answer.token;
      contacts.set(address, { kind: "ok" });
      return answer;
    }
    token = "";
    if (response.status === 422) contacts.set(address, { kind: "refused", said: (await response.json()).message });
    else contacts.set(address, { kind: [403, 404].includes(response.status) ? "denied" : "offline" });
  } catch {
    contacts.set(address, { kind: "offline" });
  } finally {
    clearTimeout(timer);
  }
  return null;
}

/**
 * Notes who sits at this table, and at the judge's later ones, which can then be started with no network.
 * @param {{now: number, tables: Game[], event: string, to_play: string[]}} answer
 */
function learn(answer) {
  for (const [at, table] of answer.tables.entries()) {
    const known = store.load(table.id);
    const settings = known?.steps.length ? known.settings : table.settings;
    // A game that has begun on this phone keeps the players that it began with, until the judge accepts the new ones.
    const players = known?.steps.length && !known.taken ? known.players : table.players;
    store.save({ ...(known ?? { steps: [], draft: {}, received: 0 }), ...table, settings, players, seen: answer.now - at });
  }
  for (const game of store.games().filter((each) => store.eventOf(each) === answer.event)) {
    const done = !answer.to_play.includes(game.game);
    if (done !== Boolean(game.done)) store.save({ ...game, done });
  }
}

/**
 * The desk's log takes the place of the phone's. Raised hands stay up if the game is still at that vote.
 * @type {(game: Game, steps: Game["steps"]) => Game}
 */
function adopting(game, steps) {
  const [before, after] = [game.steps, steps].map((each) => turn(followed(each, game.settings).state));
  const revised = !game.taken && game.steps.length > 0;
  return { ...game, steps, received: steps.length, draft: before === after ? game.draft : {}, trail: [], revised };
}

/**
 * @param {Game} sent
 * @param {number} [takeOver] How many steps the judge saw, on agreeing to take the game over.
 * @returns {Promise<void>}
 */
async function send(sent, takeOver) {
  const start = Math.max(sent.received - 1, 0);
  const { game, settings, players, address } = sent;
  const upload = { game, device: store.device(), settings, players, start, steps: sent.steps.slice(start) };
  const answer = await ask(address, takeOver === undefined ? upload : { ...upload, take_over: sent.devices, seen: takeOver });
  if (!answer) return;
  learn(answer);
  let current = { ...(store.load(sent.id) ?? sent), ...answer.log };
  const isAhead = current.steps.length > sent.steps.length;
  if (answer.resend) current.received = 0;
  else if (!answer.steps && !answer.log.reseated) current.received = sent.steps.length;
  // The desk has everything that was sent, in the log or set aside. A tap since then must reach it first.
  else if (answer.steps && !isAhead) current = adopting(current, answer.steps);
  if (`${current.reseated}` === `${current.players}`) current.reseated = null; // the judge has agreed meanwhile
  store.save(current);
  if (answer.resend) await send(current, takeOver);
}

/**
 * One round of sending: the open game first, then any other that has steps to send.
 * @param {string} address
 * @param {number} [takeOver]
 */
async function round(address, takeOver) {
  /** @type {(game: Game, takeOver?: number) => Promise<void>} */
  const signedSend = async (game, takeOver) => {
    // The desk gives a token even to a judge who has been moved from this table, so that their steps still arrive.
    if (token || (await ask(game.address))) await send(store.load(game.id) ?? game, takeOver);
  };
  const open = () => store.games().find((game) => game.address === address && game.game);
  if (address.includes("/") && !open()) {
    const answer = await ask(address);
    if (answer) learn(answer);
    if (answer && !open()) contacts.set(address, { kind: "denied" });
  }
  // With the list of tables on the screen, asking about its first game brings the whole list up to date.
  const first = address ? open() : store.toPlay()[0];
  if (first) await signedSend(first, takeOver);
  for (const game of store.games()) if (game.id !== first?.id && store.unsent(game)) await signedSend(game);
}

let running = Promise.resolve();
let waiting = 0;

/**
 * Rounds never overlap, and taps in quick succession share one.
 * @param {string} address
 * @param {number} [takeOver]
 */
export function sync(address, takeOver) {
  if (waiting && takeOver === undefined) return running;
  waiting++;
  const next = () => {
    waiting--;
    return round(address, takeOver);
  };
  running = running.then(next, next);
  return running;
}
