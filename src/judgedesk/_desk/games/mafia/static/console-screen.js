// Drawing the console. Controls stay where they are and only change their words, so a thumb learns their places.

import { isInApp } from "./browser.js";
import * as store from "./console-store.js";
import { chosen, foul, undo } from "./console-taps.js";
import { followed } from "./play.js";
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

/** @type {{words: Record<string, string>, settings: Game["settings"], routes: Record<string, string>}} */
export const built = JSON.parse(part("built").textContent);

/** @type {(word: string, blanks?: Record<string, unknown>) => string} */
export const say = (word, blanks = {}) =>
  built.words[word].replace(/\{(\w+)\}/g, (_, name) => [blanks[name]].flat().join(", ") || "–");

/** @type {(when: {day: number, at_night: boolean}) => string} */
const moment = ({ day, at_night }) => say(at_night ? "night" : "day", { day });

/** @type {(each: Happening) => string} */
function line({ kind, seats, by, text }) {
  const blanks = { seats, by, text, count: by.length };
  const hasHands = ["lifted", "stayed"].includes(kind) && by.length;
  return say(`told_${kind}`, blanks) + (hasHands ? `. ${say("lift_hands", blanks)}` : "");
}

/** @type {(state: State) => string} */
const phase = (state) =>
  say(state.phase === "over" ? `result_${state.result}` : `phase_${state.phase}`, {
    seat: state.queue[0],
    seats: state.queue,
  });

/** @type {(state: State) => string} */
const when = (state) => (state.phase === "over" ? say("over") : moment({ day: state.day, at_night: isNight(state) }));

/** @type {(state: State) => string} */
export const standsAt = (state) => `${when(state)} · ${phase(state)}`;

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
export const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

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
      offer.shots?.[seat] && `← ${offer.shots[seat].join(", ")}`,
      offer.colours?.[seat] && say(offer.colours[seat]),
      state.technical_fouls[at] && say("technical", { count: state.technical_fouls[at] }),
      voted >= 0 ? say("voted", { seat: nominees[voted] }) : nominees.includes(seat) && say("nominee"),
      isOut ? say("out") : state.left.includes(seat) && say("leaving"),
    ];
    row.hidden = seat > table.size;
    row.className = [role, isOut && "out", nominees.includes(seat) && "nominee"].filter(Boolean).join(" ");
    row.ariaCurrent = `${[...SPEAKING, "vote"].includes(state.phase) && state.queue[0] === seat}`;
    put(all(pick, "span")[0], game.players[at] ?? "");
    put(all(pick, "small")[0], role ? say(role) : remarks.filter(Boolean).join(" · "));
    all(pick, "small")[0].className = role ? `pill ${role}` : "";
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
  part(id).disabled = button?.word === "taken";
  if (!button) return;
  const what = button.leadsTo && phase(button.leadsTo);
  put(part(id), say(button.word, { ...button.blanks, what }));
  part(id).classList.toggle("primary", id === "main" && !button.quiet);
}

/** What is safe to leave on the screen in the morning. @type {(state: State) => string} */
function latest(state) {
  const [before, last] = [undefined, undefined, ...state.story]
    .filter((each) => !each || (!each.kind.endsWith("_check") && each.kind !== "note"))
    .slice(-2);
  if (before && last?.kind === "named_red" && last.day === state.day) return `${line(before)}. ${line(last)}`;
  return last && last.day >= state.day - Number(state.phase === "shot") ? line(last) : "";
}

/** On plain HTTP, a reload would now give the browser's error page. @type {(contact?: Contact) => boolean} */
export const isCutOff = (contact) => contact?.kind === "offline" && !navigator.serviceWorker?.controller;

/** @type {(game: Game) => State} */
const stateOf = (game) => followed(game.steps, game.settings).state;

/** The judge's next game of this event, if the phone has it. @type {(game: Game) => Game | undefined} */
export function nextGame(game) {
  const round = (/** @type {Game} */ each) => Number.parseInt(each.game, 10);
  return store.toPlay().find((each) => store.eventOf(each) === store.eventOf(game) && round(each) > round(game));
}

/**
 * What the judge must know first, and the word of the button that settles it.
 * @type {(game: Game, contact?: Contact) => {text: string, button?: string} | undefined}
 */
function trouble(game, contact) {
  /** @param {Game} other */
  const isInterrupted = (other) => other.address === game.address && other.steps.length > 0;
  const troubles = [
    !store.isSaving() && { text: say("not_saving") },
    contact?.kind === "denied" && { text: say("denied") },
    contact?.said && { text: contact.said },
    game.reseated && { text: say("reseated"), button: "look" },
    (game.set_aside || game.waiting) && { text: say(game.set_aside ? "set_aside" : "waiting"), button: "review" },
    game.revised && { text: say("revised") },
    game.fault && { text: say("disagrees", { why: game.fault }) },
    game.confirmed && !game.closed && { text: say("confirmed") },
    !game.steps.length && store.games().some(isInterrupted) && { text: say("replaced") },
    !game.steps.length && game.game && isInApp() && { text: say("in_app") },
  ];
  return troubles.find(Boolean) || undefined;
}

/** @type {(scene: Scene, held: number[], contact?: Contact) => void} */
export function draw(scene, held, contact) {
  const { game, table, offer } = scene;
  const { state } = table;
  const isDay = !isNight(state) && state.phase !== "over";
  document.title = `${game.title} · judgedesk`;
  // An iPhone never asks before a reload. This takes the title's place, so that no seat moves under a thumb.
  const mustStay = isCutOff(contact);
  put(part("title"), mustStay ? say("do_not_reload") : game.title);
  part("title").classList.toggle("warn", mustStay);
  put(part("mark"), mark(game));
  part("mark").className = `pill ${store.unsent(game) ? "warn" : game.game ? "good" : ""}`;
  const warnings = [isDay && !state.result && isCritical(state) && held.length > 1 && say("critical")];
  put(part("when"), [when(state), ...warnings].filter(Boolean).join(" · "));
  put(part("phase"), phase(state));
  const order = state.phase === "speech" ? state.nominees : state.phase === "vote" ? state.queue.slice(1) : [];
  const listed = order.length ? say(state.phase === "vote" ? "then" : "nominees", { seats: order }) : "";
  put(part("agenda"), state.vote_cancelled && !state.result ? say("no_vote") : listed);
  put(part("latest"), latest(state));
  const isSilent = state.phase === "speech" && seconds(state, game.settings) === 0;
  const hint = isSilent && !table.draft.mode ? { word: "silenced" } : offer.hint;
  put(part("hint"), game.taken ? (game.closed ? say(game.closed) : "") : hint ? say(hint.word, hint.blanks) : "");
  // This stays far from the big button, so that a thumb about to tap “Next” cannot land on it.
  part("take").hidden = !game.taken || Boolean(game.closed);
  part("hint").hidden = !part("take").hidden;
  drawSeats(scene, held);
  drawButton("main", game.taken ? { word: game.closed ? "desk" : "taken", act: null, quiet: !game.closed } : offer.main);
  const onward = !game.game ? "new_game" : nextGame(game) && "next_table";
  const isOver = state.phase === "over" && !table.draft.mode;
  drawButton("other", onward && (game.closed || isOver) ? { word: onward, act: null } : game.taken ? undefined : offer.other);
  part("undo").disabled = Boolean(game.taken) || !undo(game.steps, game.trail?.at(-1));
  part("roles").disabled = !(offer.roles ?? state.roles).length;
  const first = trouble(game, contact);
  part("trouble").hidden = !first;
  put(all(part("trouble"), "span")[0], first?.text ?? "");
  drawButton("settle", first?.button ? { word: first.button, act: null } : undefined);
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
  put(part("sound"), say(store.read("muted") ? "sound_off" : "sound_on"));
  const told = table.state.story.flatMap((each, at, story) => {
    const isNew = !at || moment(story[at - 1]) !== moment(each);
    return [...(isNew ? [element("h3", moment(each))] : []), element("p", line(each))];
  });
  part("story").replaceChildren(...told);
}

/** The games on this phone, which open with no network. */
export function drawList() {
  const rows = store.toPlay().map((game) => {
    const progress = game.steps.length ? `${when(stateOf(game))} · ${mark(game)}` : "";
    const link = Object.assign(element("a", `${game.event} · ${game.title}`), { href: `#${game.address}` });
    const row = element("li", "");
    row.append(link, Object.assign(element("span", progress), { className: "soft" }));
    return row;
  });
  const list = part("games");
  if (list.textContent !== rows.map((row) => row.textContent).join("")) list.replaceChildren(...rows);
  list.hidden = !rows.length;
}
