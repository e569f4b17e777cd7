// The games on this phone. Each is read afresh before it is changed, since another tab may have it open.

/** @import {Draft, Tap} from "./console-taps.js" */
/** @import {Step} from "./play.js" */
/** @import {Settings} from "./play-state.js" */
/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} address Event, round and table, as in the page's fragment.
 * @property {string} game The desk's name for it. Empty for a practice game.
 * @property {string} title
 * @property {string} event
 * @property {string[]} players
 * @property {Settings} settings
 * @property {Step[]} steps
 * @property {Draft} draft
 * @property {Tap[]} [trail] This phone's latest taps, for undoing them.
 * @property {number} received How many steps the desk has.
 * @property {number} seen When the desk last named it as its table's game.
 * @property {boolean} [taken] This phone cannot add to the log.
 * @property {"" | "replaced" | "moved" | "confirmed"} [closed] Why it cannot take the game over either.
 * @property {boolean} [set_aside] Steps from this phone await review.
 * @property {boolean} [waiting] Steps from any phone do.
 * @property {string[] | null} [reseated] The table's players, where they are no longer this game's.
 * @property {boolean} [revised] The desk has changed the log since this phone's last tap.
 * @property {boolean} [done] The desk no longer names it among this judge's games to play.
 * @property {boolean} [confirmed]
 * @property {number} [devices]
 * @property {string} [fault]
 */

const PREFIX = "judgedesk.";
const GAME = "game.";
const KEPT_MS = 30 * 24 * 3600 * 1000;

/** What the browser would not save: the game goes on, and is still sent to the desk. */
const unsaved = new Map();

export const isSaving = () => unsaved.size === 0;

/** @param {string} name */
export function read(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function write(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

/** @type {(id: string) => Game | null} */
export const load = (id) => read(GAME + id);

/** @type {(game: Game) => void} */
export const save = (game) => write(GAME + game.id, game);

/** @type {(game: Game) => number} */
export const unsent = (game) => (game.game ? game.steps.length - game.received : 0);

function stored() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  } catch {
    return [];
  }
}

/**
 * The newest first.
 * @returns {Game[]}
 */
export function games() {
  const names = [...new Set([...stored(), ...unsaved.keys()])].filter((name) => name.startsWith(GAME));
  return names.flatMap((name) => read(name) ?? []).sort((one, other) => other.seen - one.seen);
}

/** @type {(game: Game) => string} */
export const eventOf = (game) => game.id.slice(0, game.id.lastIndexOf("/"));

/** The games that are still to be played or sent, by event, round and table. */
export function toPlay() {
  const known = games().filter((game) => game.game);
  const events = known.map(eventOf);
  return known
    .filter((game) => unsent(game) || !(game.done || game.confirmed || game.closed))
    .sort(
      (one, other) =>
        events.indexOf(eventOf(one)) - events.indexOf(eventOf(other)) ||
        one.game.localeCompare(other.game, "en", { numeric: true }),
    );
}

/** Only what the desk has received is ever dropped. */
export function dropOldGames() {
  for (const game of games()) {
    if (game.game && !unsent(game) && game.seen < now() - KEPT_MS) localStorage.removeItem(PREFIX + GAME + game.id);
  }
}

/** The desk's time, since a phone's clock may be wrong. */
export const now = () => Date.now() + (read("skew") ?? 0);

/** @returns {string} */
export function device() {
  // crypto.randomUUID is withheld on plain HTTP.
  if (!read("device")) write("device", [...crypto.getRandomValues(new Uint32Array(3))].join(""));
  return read("device");
}
