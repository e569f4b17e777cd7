// Drawing the console. Controls stay where they are and only change their words, so a thumb learns their places.

import * as store from "./console-store.js";
import { chosen, foul, undo } from "./console-taps.js";
import { isCritical, isLeaving, isNight, LAST_FOUL, seconds } from "./play-state.js";

/** @import {Game} from "./console-store.js" */
/** @import {Contact} from "./console-sync.js" */
/** @import {Button, Offer, Table} from "./console-taps.js" */
/** @import {Course} from "./play.js" */
/** @import {Happening, State} from "./play-state.js" */
/** @typedef {{game: Game, course: Course, table: Table, offer: Offer}} Scene */

const WARNING_SECONDS = 10;
const SPEAKING = ["speech", "split", "last_word", "best_move"];

/** @param {string} id */
export const part = (id) => /** @type {HTMLButtonElement} */ (document.getElementById(id));

/** @type {(inside: ParentNode, selector: string) => HTMLButtonElement[]} */
export const all = (inside, selector) => [...inside.querySelectorAll(selector)].map((each) => /** @type {HTMLButtonElement} */ (each));

/** @type {{words: Record<string, string>, settings: Game["settings"]}} */
export const built = JSON.parse(part("built").textContent);

/** @type {(word: string, blanks?: Record<string, unknown>) => string} */
export const say = (word, blanks = {}) =>
  built.words[word].replace(/\{(\w+)\}/g, (_, name) => [blanks[name]].flat().join(", ") || "–");

/** @type {(when: {day: number, at_night: boolean}) => string} */
const moment = ({ day, at_night }) => say(at_night ? "night" : "day", { day });

/** @type {(each: Happening) => string} */
const line = ({ kind, seats, by, text }) => say(`told_${kind}`, { seats, by, text, count: by.length });

/** @type {(state: State) => string} */
const phase = (state) =>
  say(state.phase === "over" ? `result_${state.result}` : `phase_${state.phase}`, {
    seat: state.queue[0],
    seats: state.queue,
  });

/** @type {(element: HTMLElement, text: string) => void} */
function put(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(id: string, text: string) => void} */
export function notice(id, text) {
  put(part(id), text);
  part(id).hidden = !text;
}

/** @type {(tag: string, text: string) => HTMLElement} */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @type {(game: Game) => string} */
export const mark = (game) =>
  !game.game ? say("on_phone") : store.unsent(game) ? say("unsent", { count: store.unsent(game) }) : say("received");

/**
 * @param {Scene} scene
 * @param {number[]} held The seats whose roles are shown. No other role is anywhere in the page.
 */
function drawSeats({ game, table, offer }, held) {
  const { state } = table;
  for (const [at, row] of all(part("seats"), "li").entries()) {
    const seat = at + 1;
    const [pick, fouls] = all(row, "button");
    const isOut = state.left.includes(seat) && !isLeaving(state, seat);
    const role = held.includes(seat) ? (offer.roles ?? state.roles)[at] : "";
    const voted = state.phase === "vote" ? state.votes.findIndex((hands) => hands.includes(seat)) : -1;
    const isNominee = !isNight(state) && state.phase !== "last_word" && state.phase !== "over";
    const nominees = isNominee ? (state.tied.length ? state.tied : state.nominees) : [];
    const remarks = [
      state.technical_fouls[at] && say("technical", { count: state.technical_fouls[at] }),
      voted >= 0 ? say("voted", { seat: nominees[voted] }) : nominees.includes(seat) && say("nominee"),
      isOut ? say("out") : state.left.includes(seat) && say("leaving"),
    ];
    row.hidden = seat > table.size;
    row.className = [role, isOut && "out", nominees.includes(seat) && "nominee"].filter(Boolean).join(" ");
    row.ariaCurrent = `${[...SPEAKING, "vote"].includes(state.phase) && state.queue[0] === seat}`;
    put(all(pick, "span")[0], game.players[at] ?? "");
    put(all(pick, "small")[0], role ? say(role) : remarks.filter(Boolean).join(" · "));
    pick.ariaPressed = offer.picked ? `${offer.picked.includes(seat)}` : null;
    pick.disabled = Boolean(game.taken) || !(offer.roles || offer.seat?.(seat));
    fouls.disabled = Boolean(game.taken) || !foul(table, seat);
    fouls.ariaLabel = say("give_foul", { seat, count: state.fouls[at] });
    fouls.dataset.fouls = `${Math.min(state.fouls[at], LAST_FOUL)}`;
  }
}

/** @type {(id: string, button?: Button) => void} */
function drawButton(id, button) {
  part(id).hidden = !button;
  if (!button) return;
  const what = button.leadsTo && phase(button.leadsTo);
  put(part(id), say(button.word, { ...button.blanks, what }));
  part(id).classList.toggle("primary", id === "main" && !button.quiet);
}

/** What is safe to leave on the screen in the morning. @type {(state: State) => string} */
function latest(state) {
  const last = state.story.filter((each) => !each.kind.endsWith("_check") && each.kind !== "note").at(-1);
  return last && last.day >= state.day - Number(state.phase === "shot") ? line(last) : "";
}

/** @type {(scene: Scene, held: number[], contact?: Contact) => void} */
export function draw(scene, held, contact) {
  const { game, table, offer } = scene;
  const { state } = table;
  const isDay = !isNight(state) && state.phase !== "over";
  document.title = `${game.title} · judgedesk`;
  put(part("title"), game.title);
  put(part("mark"), mark(game));
  part("mark").className = `pill ${store.unsent(game) ? "warn" : game.game ? "final" : ""}`;
  const when = moment({ day: state.day, at_night: isNight(state) });
  const warnings = [isDay && !state.result && isCritical(state) && held.length > 1 && say("critical")];
  put(part("when"), [state.phase === "over" ? say("over") : when, ...warnings].filter(Boolean).join(" · "));
  put(part("phase"), phase(state));
  const order = state.phase === "speech" ? state.nominees : state.phase === "vote" ? state.queue.slice(1) : [];
  const listed = order.length ? say(state.phase === "vote" ? "then" : "nominees", { seats: order }) : "";
  put(part("agenda"), state.vote_cancelled && !state.result ? say("no_vote") : listed);
  put(part("latest"), latest(state));
  const isSilent = state.phase === "speech" && seconds(state, game.settings) === 0;
  const hint = isSilent && !table.draft.mode ? { word: "silenced" } : offer.hint;
  put(part("hint"), game.taken ? say(game.closed || "taken") : hint ? say(hint.word, hint.blanks) : "");
  drawSeats(scene, held);
  drawButton("main", game.taken ? { word: game.closed ? "desk" : "take_over", act: null } : offer.main);
  const afresh = !game.game && state.phase === "over" ? { word: "new_game", act: null } : undefined;
  drawButton("other", game.taken ? undefined : (offer.other ?? afresh));
  part("undo").disabled = Boolean(game.taken) || !undo(game.steps, game.trail?.at(-1));
  part("roles").disabled = !(offer.roles ?? state.roles).length;
  /** @param {Game} other */
  const isInterrupted = (other) => other.address === game.address && other.steps.length > 0;
  const troubles = [
    !store.isSaving() && say("not_saving"),
    contact?.kind === "denied" && say("denied"),
    contact?.said,
    game.fault && say("disagrees", { why: game.fault }),
    game.set_aside && say("set_aside"),
    game.confirmed && !game.closed && say("confirmed"),
    !game.steps.length && store.games().some(isInterrupted) && say("replaced"),
  ];
  notice("trouble", troubles.find(Boolean) || "");
}

/**
 * @param {Scene} scene
 * @returns {number} The signals that are due: one for the last seconds, two at time.
 */
export function drawTimer({ game, course }) {
  const limit = seconds(course.state, game.settings);
  const timer = part("timer");
  timer.hidden = !limit || !course.since;
  if (!limit || !course.since) return 0;
  const left = Math.min(limit, Math.ceil(limit - ((course.paused || store.now()) - course.since) / 1000));
  const shown = Math.min(Math.abs(left), 5999);
  put(timer, `${left < 0 ? "+" : ""}${Math.floor(shown / 60)}:${String(shown % 60).padStart(2, "0")}`);
  const due = left <= 0 ? 2 : Number(left <= WARNING_SECONDS && limit > 2 * WARNING_SECONDS);
  timer.className = ["", "soon", "late"][due];
  timer.ariaPressed = `${course.paused > 0}`;
  timer.disabled = Boolean(game.taken);
  return due;
}

/** @param {Scene} scene */
export function drawMenu({ game, table }) {
  for (const item of all(part("menu"), "[data-job]")) {
    item.disabled = Boolean(game.taken) || !chosen(table, item.dataset.job ?? "");
  }
  for (const item of all(part("menu"), "[data-for]")) item.hidden = item.dataset.for !== (game.game ? "event" : "practice");
  part("note").hidden = Boolean(game.taken);
  part("sound").ariaPressed = `${!store.read("muted")}`;
  const told = table.state.story.flatMap((each, at, story) => {
    const isNew = !at || moment(story[at - 1]) !== moment(each);
    return [...(isNew ? [element("h3", moment(each))] : []), element("p", line(each))];
  });
  part("story").replaceChildren(...told);
}

/** The games on this phone, which open with no network. */
export function drawList() {
  const games = store.games().filter((game) => game.game && (store.unsent(game) || !(game.confirmed || game.closed)));
  const rows = games.map((game) => {
    const link = Object.assign(element("a", `${game.event} · ${game.title}`), { href: `#${game.address}` });
    const row = element("li", "");
    row.append(link, Object.assign(element("span", game.steps.length ? mark(game) : ""), { className: "soft" }));
    return row;
  });
  const list = part("games");
  if (list.textContent !== rows.map((row) => row.textContent).join("")) list.replaceChildren(...rows);
  list.hidden = !rows.length;
}
