// A seat's line, and what opens under it on a phone.

import { all, button, chargesOf, enter, field, form, seatOf, seats, setCharges } from "./protocol-fields.js";
import { holders } from "./protocol-marks.js";

// More than these are quicker to find in the list.
const MOST_EXTRAS = 24;

/** @type {(at: number) => HTMLElement} */
const row = (at) => all(`.seat[data-seat="${at}"]`)[0];

/** @type {(extra: string) => string} */
const signed = (extra) => (Number(extra) > 0 ? `+${extra}` : extra.replace("-", "−"));

/** @type {(charge: string) => string} */
const worded = (charge) => charge.replace(/=0$/, ": 0").replace("=", ": −");

/** @type {(text: string, kind: string) => HTMLElement} */
const pill = (text, kind) => Object.assign(document.createElement("span"), { textContent: text, className: `pill ${kind}` });

/** Opens this seat and closes the others. With 0, closes them all. @param {number} at */
export function open(at) {
  for (const each of all(".open-seat")) each.ariaExpanded = `${seatOf(each) === at}`;
  if (at) row(at).scrollIntoView({ block: "nearest" });
}

/** @type {(at: number) => boolean} */
export const isOpen = (at) => all(".open-seat[aria-expanded=true]", row(at)).length > 0;

/** @param {number} at */
function offerExtras(at) {
  const extras = all(`[name=extra${at}] option`).map((each) => each.value);
  if (extras.length > MOST_EXTRAS) return;
  const choices = extras.map((value) => Object.assign(button(signed(value), () => enter({ [`extra${at}`]: value })), { value }));
  all(".extras", row(at))[0]?.append(...choices);
}

/** @param {number} at */
function drawSeat(at) {
  const [seat, role, extra] = [row(at), field(`role${at}`).value, field(`extra${at}`)?.value ?? "0"];
  for (const sign of all("[data-sign]", seat)) {
    const mark = sign.dataset.sign ?? "";
    sign.hidden = mark === "citizen" ? role !== mark : all(`[data-mark=${mark}]`)[0].hidden || !holders(mark).includes(at);
  }
  for (const each of all(".extras button", seat)) each.ariaPressed = `${each.value === extra}`;
  // A bonus is offered to the roles that can earn it. One that is ticked stays, so that it can be cleared.
  for (const label of all(".ticks [data-roles]", seat)) {
    label.hidden = !(label.dataset.roles?.includes(role) || label.querySelector(":checked"));
  }
  const charges = chargesOf(at);
  all(".given", seat)[0].replaceChildren(
    ...(Number(extra) ? [pill(signed(extra), Number(extra) > 0 ? "good" : "bad")] : []),
    ...all("[data-short]:checked", seat).map((each) => pill(each.dataset.short ?? "", each.dataset.kind ?? "")),
    ...charges.map((each) => pill(each.split("=")[0], "bad")),
  );
  const removable = charges.map((charge, place) => {
    const others = charges.filter((_, each) => each !== place);
    const ariaLabel = `${form.dataset.withdraw}: ${worded(charge)}`;
    return Object.assign(button(worded(charge), () => setCharges(at, others)), { ariaLabel });
  });
  all(".charged", seat)[0]?.replaceChildren(...removable);
}

/** The seats that a whole team's tick stands for. @type {(tick: HTMLElement) => number[]} */
const teamOf = (tick) => seats.filter((at) => tick.dataset.roles?.includes(field(`role${at}`).value));

/** @type {(tick: HTMLInputElement) => Record<string, string>} */
const ticksFor = (tick) =>
  Object.fromEntries(seats.map((at) => [`bonus${at}-${tick.dataset.team}`, tick.checked && teamOf(tick).includes(at) ? "on" : ""]));

/** After a change of roles, a whole team's bonus is still that team's. @returns {Record<string, string>} */
export const teamBonuses = () => Object.assign({}, ...all("[data-team]:checked").map(ticksFor));

export function drawSeats() {
  seats.forEach(drawSeat);
  for (const tick of all("[data-team]")) {
    const ticked = teamOf(tick).map((at) => field(`bonus${at}-${tick.dataset.team}`).checked);
    tick.checked = ticked.length > 0 && ticked.every(Boolean);
    tick.indeterminate = !tick.checked && ticked.some(Boolean);
  }
}

seats.forEach(offerExtras);
for (const tick of all("[data-team]")) {
  tick.addEventListener("input", (event) => {
    event.stopPropagation();
    enter(ticksFor(tick));
  });
}
