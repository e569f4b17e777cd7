// The judge's console. A tap is saved on the phone, then drawn, and only then sent.

import { agrees } from "./console-asking.js";
import * as phone from "./console-phone.js";
import * as screen from "./console-screen.js";
import { all, built, draw, drawList, drawMenu, drawTimer, notice, part, say } from "./console-screen.js";
import * as store from "./console-store.js";
import { contacts, deskPage, sync } from "./console-sync.js";
import * as taps from "./console-taps.js";
import { followed } from "./play.js";
import { SEATS, team } from "./play-state.js";

/** @import {Scene} from "./console-screen.js" */
/** @import {Act} from "./console-taps.js" */

const SYNC_MS = 4000;
const TICK_MS = 200;
const FLASH_MS = 2500;
const TRAIL = 100;
const BOUNCE = { ms: 350, px: 40 };
const PRACTICE = "practice";

const menu = /** @type {HTMLDialogElement} */ (document.getElementById("menu"));

/** @type {Scene | null} */
let shown = null;
/** @type {number[]} */
let held = [];
/** @type {HTMLElement | undefined} */
let holder;
let signalled = "";
let flashing = 0;

const address = () => location.hash.match(/^#(practice|[\w-]+\/\d+\/\d+)$/)?.[1] ?? "";

/** @param {number[]} seats */
function shuffled(seats) {
  const keys = crypto.getRandomValues(new Uint32Array(SEATS.length + 1));
  return [...seats].sort((one, other) => keys[one] - keys[other]);
}

/** @returns {{event: string, settings: typeof built.settings}} The event is empty under the built-in rulebook. */
const practiceRules = () => store.read("practice_rules") ?? { event: "", settings: built.settings };

function newPractice() {
  const blank = { game: "", event: "", players: SEATS.map(() => ""), steps: [], draft: {}, received: 0, seen: 0 };
  store.save({ ...blank, id: PRACTICE, address: PRACTICE, title: "", settings: practiceRules().settings });
}

/** An event's link to a practice game carries its rules. Under other rules, the practice starts afresh. */
function adoptRules() {
  const carried = location.hash.match(/^#practice\?(.*)/)?.[1];
  if (carried === undefined) return;
  history.replaceState(null, "", `#${PRACTICE}`);
  const before = JSON.stringify(practiceRules());
  store.write("practice_rules", carried ? JSON.parse(decodeURIComponent(carried)) : null);
  if (JSON.stringify(practiceRules()) !== before) newPractice();
}

/** @returns {Scene | null} */
function scene() {
  adoptRules();
  if (address() === PRACTICE && !store.load(PRACTICE)) newPractice();
  const game = store.games().find((each) => each.address === address());
  if (!game) return null;
  if (!game.game) game.title = say("practice");
  const course = followed(game.steps, game.settings);
  const table = { state: course.state, settings: game.settings, draft: game.draft, size: game.players.length, shuffled };
  return { game, course, table, offer: taps.offer(table) };
}

function tick() {
  if (!shown) return;
  const due = drawTimer(shown);
  const occasion = `${shown.course.since} ${due}`;
  // The signal sounds only as its moment passes, and not again after a reload, an undo or a locked screen.
  if (due && signalled.startsWith(`${shown.course.since} `) && signalled !== occasion) phone.signal(due, part("table"));
  signalled = occasion;
}

function redraw() {
  shown = scene();
  const contact = contacts.get(address());
  part("table").hidden = !shown;
  part("lobby").hidden = Boolean(shown);
  if (shown) draw(shown, held, contact);
  else {
    drawList();
    const word = { "": "opening", ok: "opening", offline: "not_here", denied: "denied", refused: "denied" };
    notice("waiting", address() ? say(word[contact?.kind ?? ""]) : "");
  }
  tick();
}

/** @param {string} text */
function flash(text) {
  notice("flash", text);
  clearTimeout(flashing);
  flashing = window.setTimeout(() => notice("flash", ""), FLASH_MS);
}

/**
 * @param {(scene: Scene) => Act | null | undefined} meaning
 * @param {boolean} [isUndo]
 */
function tap(meaning, isUndo = false) {
  const before = scene();
  const act = before && !before.game.taken && meaning(before);
  if (!act) return;
  const { game, course, table } = before;
  const { steps = [] } = act;
  // Each tap has a moment of its own, by which its steps are undone together.
  const now = store.now();
  const at = now + Number(now === game.steps.at(-1)?.at);
  game.steps.push(...steps.map((step) => ({ ...step, at })));
  const after = followed(game.steps, game.settings).state;
  const { trail = [], draft } = game;
  game.trail = isUndo ? trail.slice(0, -1) : [...trail.slice(-TRAIL), { draft, steps: steps.length }];
  game.draft = act.draft ?? taps.draftAfter(table, steps, after);
  store.save({ ...game, revised: false });
  const { seat = 0 } = steps[0]?.do === "check" ? steps[0] : {};
  const found = after.roles[seat - 1] === "sheriff" ? "sheriff" : "other";
  flash(seat ? say(`is_${course.state.phase === "don" ? found : team(after, seat)}`, { seat }) : "");
  redraw();
  if (steps.length) send();
}

/** @param {number} [takeOver] */
const send = (takeOver) => sync(address(), takeOver).finally(redraw);

async function openProtocol() {
  if (!shown) return;
  if (!shown.game.game) {
    const form = /** @type {HTMLFormElement} */ (document.getElementById("scoring"));
    form.log.value = phone.logFile(shown.game);
    form.event.value = practiceRules().event;
    return form.submit();
  }
  await send();
  const contact = contacts.get(address())?.kind;
  if (contact === "denied") flash(say("denied"));
  else if (shown.game.reseated) await askAboutPlayers();
  else if (contact !== "ok" || store.unsent(shown.game)) flash(say("protocol_later"));
  else location.assign(deskPage(address(), "protocol"));
}

const deskHome = () => deskPage(address(), "board");

const logPage = () => deskPage(address(), "log");

/** @param {string[]} news What has changed since the judge was last asked. */
async function takeOver(news = []) {
  if (!shown) return;
  const [seen, before] = [shown.game.steps.length, screen.standsAt(shown.course.state)];
  if (!(await agrees("take_over", [...news, say("ask_take_over", { what: before })]))) return;
  await send(seen);
  if (!shown?.game.taken || shown.game.closed) return;
  if (contacts.get(address())?.kind === "ok") await takeOver([say("played_on", { what: before })]);
  else flash(say("needs_desk"));
}

async function askAboutPlayers() {
  const { id = "", players = [], reseated } = shown?.game ?? {};
  if (!reseated) return;
  const changes = SEATS.map((seat) => ({ seat, before: players[seat - 1], after: reseated[seat - 1] }))
    .filter(({ before, after }) => before !== after)
    .map((blanks) => say("other_player", blanks));
  if (!(await agrees("their_game", [...changes, say("ask_players")]))) return;
  const game = store.load(id);
  if (game) store.save({ ...game, players: reseated, reseated: null });
  redraw();
  send();
}

async function startAfresh() {
  menu.close();
  if (shown?.game.steps.length && !(await agrees("new_game", [say("ask_afresh")]))) return;
  newPractice();
  redraw();
}

function goOnward() {
  if (shown?.game.game) location.hash = screen.nextGame(shown.game)?.address ?? "";
  else startAfresh();
}

/**
 * Roles show only for as long as a finger, or a key, is down.
 * @param {HTMLElement} button
 * @param {() => number[]} seats
 */
function holding(button, seats) {
  /** @param {number[]} shownSeats */
  const show = (shownSeats) => {
    if (`${held}` === `${shownSeats}`) return;
    held = shownSeats;
    redraw();
  };
  const press = () => {
    holder = button;
    show(seats());
  };
  button.addEventListener("pointerdown", press);
  button.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && press());
  for (const end of ["pointerup", "pointercancel", "pointerleave", "keyup"]) {
    button.addEventListener(end, () => show([]));
  }
  // A mouse takes the focus from the last button only after it has pressed the next.
  button.addEventListener("blur", () => holder === button && show([]));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}

for (const [at, row] of all(part("seats"), "li").entries()) {
  const [pick, fouls] = all(row, "button");
  pick.addEventListener("click", () => tap(({ offer }) => offer.seat?.(at + 1)));
  fouls.addEventListener("click", () => tap(({ table }) => taps.foul(table, at + 1)));
  holding(pick, () => (shown?.offer.roles ? [at + 1] : []));
}
holding(part("roles"), () => SEATS);

const isOver = () => shown?.offer.main.word === "protocol";
const ACTIONS = {
  main() {
    if (shown?.game.closed) location.assign(deskHome());
    else if (isOver()) openProtocol();
    else tap(({ offer }) => offer.main.act);
  },
  other: () => (isOver() || shown?.game.closed ? goOnward() : tap(({ offer }) => offer.other?.act)),
  take: () => takeOver(),
  settle: () => (shown?.game.reseated ? askAboutPlayers() : location.assign(logPage())),
  undo: () => tap(({ game }) => taps.undo(game.steps, game.trail?.at(-1)), true),
  timer: () => tap(({ course }) => ({ steps: [{ do: "clock", set: course.paused ? "resume" : "pause" }] })),
  file: () => shown && phone.saveToFile(shown.game),
  afresh: startAfresh,
  close: () => menu.close(),
  sound() {
    store.write("muted", !store.read("muted"));
    if (shown) drawMenu(shown);
    phone.wake();
    if (!store.read("muted")) phone.signal(1, part("sound"));
  },
  more() {
    if (!shown) return;
    drawMenu(shown);
    for (const link of all(menu, "[data-page]")) {
      link.setAttribute("href", link.dataset.page === "log" ? logPage() : deskHome());
    }
    for (const link of all(menu, "[hreflang]")) link.setAttribute("href", `../${link.lang}/${location.hash}`);
    menu.showModal();
    menu.scrollTop = 0;
  },
};
for (const [id, action] of Object.entries(ACTIONS)) part(id).addEventListener("click", action);

for (const item of all(menu, "[data-job]")) {
  item.addEventListener("click", () => {
    menu.close();
    tap(({ table }) => taps.chosen(table, item.dataset.job ?? ""));
  });
}
part("note").addEventListener("submit", (event) => {
  event.preventDefault();
  const [box] = all(part("note"), "input");
  // Half of an emoji, cut by the box's limit, is no text that the desk could store.
  const text = box.value.trim().replace(/\p{Surrogate}/gu, "");
  if (text) tap(() => ({ steps: [{ do: "note", text }] }));
  box.value = "";
  menu.close();
  if (text) flash(say("noted"));
});

// The second tap of a double tap is ignored, because the button under the thumb has changed its meaning by then.
// Only Undo and a miss's targets may be tapped in quick succession, since two blacks often shoot at one seat.
let touched = { at: -BOUNCE.ms, x: 0, y: 0, isAiming: false };
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail || event.target === part("undo")) return;
    const [at, x, y, isAiming] = [performance.now(), event.clientX, event.clientY, Boolean(shown?.offer.shots)];
    const isDouble = at - touched.at < BOUNCE.ms && Math.hypot(x - touched.x, y - touched.y) < BOUNCE.px;
    if (isDouble && !(isAiming && touched.isAiming)) {
      event.preventDefault();
      event.stopPropagation();
    } else touched = { at, x, y, isAiming };
  },
  { capture: true },
);
document.addEventListener("click", phone.wake);
document.addEventListener("visibilitychange", () => {
  [held, signalled] = [[], ""];
  redraw();
  send();
});
for (const change of ["hashchange", "online"]) {
  window.addEventListener(change, () => {
    menu.close();
    redraw();
    send();
  });
}
window.addEventListener("storage", redraw);
window.addEventListener("beforeunload", (event) => {
  if (!shown) return;
  if (screen.isCutOff(contacts.get(address())) || (!store.isSaving() && store.unsent(shown.game))) event.preventDefault();
});

store.dropOldGames();
redraw();
send();
setInterval(tick, TICK_MS);
setInterval(() => document.hidden || send(), SYNC_MS);
phone.keepOfflineCopy().catch(() => {}); // it is made at the next visit
