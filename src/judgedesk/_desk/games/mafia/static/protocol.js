// The protocol's helpers: the search for a penalty, and the points before saving. The desk does all the scoring.

import { button, chargesOf, field, form, seatOf, setCharges } from "./protocol-fields.js";
import { keepTyping } from "./protocol-keeping.js";
import { startTaps } from "./protocol-taps.js";
import { matches } from "./search.js";

/** @typedef {{seat: number, text: string, fault: boolean, withdraw?: string}} Remark */

const PAUSE_MS = 200;

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("penalties"));
const search = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));

let isCutOff = false;
let isChecked = false;
let seat = 1;
let latest = 0;
let timer = 0;

function narrow() {
  const role = field(`role${seat}`).value;
  for (const row of dialog.querySelectorAll("li")) {
    row.hidden = !(row.dataset.roles?.includes(role) && matches(row.dataset.terms ?? "", search.value));
  }
}

/** @param {Element} inside */
function find(inside) {
  seat = seatOf(inside);
  const row = /** @type {Element} */ (form.querySelector(`[data-seat="${seat}"]`));
  const whose = [".name", "option:checked"].map((part) => row.querySelector(part)?.textContent);
  dialog.querySelector(".subject")?.replaceChildren(whose.join(" · "));
  search.value = "";
  narrow();
  dialog.showModal();
  dialog.scrollTop = 0;
}

/** @param {Remark} remark */
function paragraph(remark) {
  const line = document.createElement("p");
  line.className = remark.fault ? "fault" : "soft";
  line.textContent = remark.text;
  if (remark.withdraw) {
    const withdraw = () => {
      const kept = chargesOf(remark.seat).filter((each) => each.split("=")[0] !== remark.withdraw);
      for (const proposal of form.querySelectorAll(`[data-seat="${remark.seat}"] .proposal`)) {
        const no = /** @type {HTMLInputElement} */ (proposal.querySelector('[value="no"]'));
        if (proposal.querySelector("select")?.value.split("=")[0] === remark.withdraw) no.checked = true;
      }
      setCharges(remark.seat, kept);
    };
    line.append(button(form.dataset.withdraw ?? "", withdraw));
  }
  return line;
}

async function preview() {
  const asked = ++latest;
  const body = new FormData(form);
  body.set("preview", "1");
  /** @type {{points: string[], notes: Remark[]}} */
  let answer = { points: [], notes: [] };
  try {
    answer = await (await fetch(form.action, { method: "POST", body })).json();
    isCutOff = false;
  } catch (error) {
    isCutOff = error instanceof TypeError;
    // With no desk in reach, no points are shown rather than old ones.
  }
  if (asked !== latest) return;
  for (const row of form.querySelectorAll("[data-seat]")) {
    const at = Number(row.getAttribute("data-seat"));
    const total = row.querySelector("output");
    if (total) total.textContent = answer.points[at - 1] ?? "";
    const remarks = answer.notes.filter((each) => each.seat === at).map(paragraph);
    (row.querySelector(".remarks") ?? row).replaceChildren(...remarks);
  }
}

/** @param {HTMLElement | null} pressed */
function resend(pressed) {
  isChecked = true;
  pressed?.click();
  isChecked = false;
}

form.addEventListener("input", (event) => {
  const name = /** @type {Element} */ (event.target).getAttribute("name");
  for (const each of document.getElementsByName(name ?? "")) each.removeAttribute("aria-invalid");
  clearTimeout(timer);
  timer = window.setTimeout(preview, PAUSE_MS);
});
// If the desk was out of reach, it must answer before the form is sent, or the browser would show its error page.
form.addEventListener("submit", async (event) => {
  if (isChecked || (!isCutOff && navigator.onLine)) return;
  event.preventDefault();
  event.stopPropagation();
  await preview();
  document.getElementById("unsent")?.toggleAttribute("hidden", !isCutOff);
  if (!isCutOff) resend(event.submitter);
});
form.addEventListener("click", (event) => {
  const pressed = /** @type {Element} */ (event.target).closest("[data-find]");
  if (pressed) find(pressed);
});
form.addEventListener("keydown", (event) => {
  const box = /** @type {Element} */ (event.target);
  if (event.key === "+" && box.closest(".charges")) {
    event.preventDefault();
    find(box);
  }
});
search.addEventListener("input", narrow);
search.addEventListener("keydown", (event) => {
  const first = dialog.querySelector("li:not([hidden]) button");
  if (event.key === "Enter" && first instanceof HTMLElement) {
    event.preventDefault();
    if (first.classList.contains("primary")) first.click();
    else first.focus();
  }
});
dialog.addEventListener("click", (event) => {
  const pressed = /** @type {Element} */ (event.target).closest("button");
  if (pressed?.value) setCharges(seat, [...chargesOf(seat), pressed.value]);
  if (pressed) dialog.close();
});

keepTyping();
startTaps();
if (field("result").value) preview();
