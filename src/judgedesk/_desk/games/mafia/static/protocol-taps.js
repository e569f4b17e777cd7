// Entering a protocol by taps. One mark is in hand; a tap gives it to a seat, and the next mark follows by itself.

import { all, enter, field, fill, form, seatOf, values } from "./protocol-fields.js";
import { hasRoom, holders, isFull, ROLES, toggled } from "./protocol-marks.js";
import { drawSeats, isOpen, open, teamBonuses } from "./protocol-seats.js";

const buttons = all("[data-mark]");
const undo = /** @type {HTMLButtonElement} */ (document.getElementById("undo"));
const prompt = /** @type {HTMLElement} */ (document.getElementById("prompt"));
const roomy = matchMedia("(min-width: 40rem)");

/** @type {{values: Record<string, string>, inHand: string}[]} */
const earlier = [];
let inHand = "";
let isChosen = false;
let latest = values();
/** @type {EventTarget | null} */
let typingIn = null;

const undealt = () => ROLES.find((role) => !isFull(role));

/** What is still missing after this mark. @type {(mark: string) => string} */
function after(mark) {
  const offered = buttons.filter((each) => !each.hidden).map((each) => each.dataset.mark ?? "");
  const later = offered.slice(offered.indexOf(mark));
  // A game that is being corrected may rightly have no first killed, so a mark chosen by hand leads on only from that.
  const isLeading = !isChosen || !ROLES.includes(mark);
  return undealt() ?? (isLeading ? later.find((each) => !isFull(each)) : "") ?? "";
}

function draw() {
  for (const each of buttons) {
    const mark = each.dataset.mark ?? "";
    each.hidden = "inADraw" in each.dataset && field("result").value !== "draw";
    if (each.hidden && mark === inHand) inHand = "";
    each.ariaPressed = `${mark === inHand}`;
    all("b", each)[0].textContent = holders(mark).join(" ");
  }
  const asked = buttons.find((each) => each.dataset.mark === inHand)?.dataset.prompt;
  const { full, winner, done } = prompt.dataset;
  prompt.textContent = (asked ? (hasRoom(inHand) ? asked : full) : field("result").value ? done : winner) ?? "";
  form.classList.toggle("marking", Boolean(inHand));
  undo.disabled = !earlier.length;
  drawSeats();
}

/** With no mark, the hand is empty once the roles are dealt. @param {string} mark */
function take(mark) {
  inHand = mark || (undealt() ?? "");
  isChosen = Boolean(mark) && !undealt();
  draw();
}

/** @param {number} at */
function unfold(at) {
  take("");
  open(isOpen(at) ? 0 : at);
}

/** @param {number} at */
function tap(at) {
  if (!inHand) return unfold(at);
  // While the roles are being dealt, a second tap on a seat takes its role back.
  const role = field(`role${at}`).value;
  const mark = ROLES.includes(inHand) && ROLES.includes(role) && undealt() ? role : inHand;
  const changes = toggled(mark, at);
  if (!Object.keys(changes).length) return;
  fill(changes);
  enter(teamBonuses());
  inHand = after(mark);
  draw();
}

/** @param {Event} event */
function remember({ target }) {
  const changed = /** @type {HTMLInputElement} */ (target);
  if (/^role\d/.test(changed.getAttribute("name") ?? "")) fill(teamBonuses());
  // A word that is typed is taken back whole.
  if (changed.type !== "text" || changed !== typingIn) earlier.push({ values: latest, inHand });
  [latest, typingIn] = [values(), changed];
  if (target !== form && changed.name !== "result") inHand = undealt() ?? "";
  draw();
}

function takeBack() {
  const before = earlier.pop();
  if (!before) return;
  enter(before.values);
  earlier.pop(); // taking back is not itself a step to take back
  inHand = before.inHand;
  draw();
}

/** Where each seat's fields stand in a row, Tab goes straight from one field to the next. */
function fitKeyboard() {
  for (const each of all(".pick, [data-find]")) each.tabIndex = roomy.matches ? -1 : 0;
}

export function startTaps() {
  latest = values();
  form.classList.add("by-taps");
  undo.hidden = false;
  form.addEventListener("input", remember);
  undo.addEventListener("click", takeBack);
  for (const each of buttons) {
    each.addEventListener("click", () => {
      open(0);
      take(each.dataset.mark === inHand ? "" : (each.dataset.mark ?? ""));
    });
  }
  for (const each of all(".pick")) each.addEventListener("click", () => tap(seatOf(each)));
  for (const each of all(".open-seat")) each.addEventListener("click", () => unfold(seatOf(each)));
  roomy.addEventListener("change", fitKeyboard);
  fitKeyboard();
  take("");
  const faulty = all(".seat [aria-invalid]:not([type=radio])")[0];
  if (faulty) open(seatOf(faulty));
}
