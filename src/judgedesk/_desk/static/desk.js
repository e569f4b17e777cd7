// What every page has: updating by itself, clocks, search boxes, and a guard against double clicks.

import { isInApp } from "./browser.js";
import { matches } from "./search.js";
import { beforeUpdate } from "./steady.js";

const POLL_MS = 3000;
const PROMPT_POLL_MS = 700;
const TIMEOUT_MS = 10000;
const ABANDONED_SECONDS = 3 * 3600; // No game lasts so long.
const CONTROLS = ":is(a, button, summary)";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const offline = /** @type {HTMLElement} */ (document.querySelector(".offline"));

// A phone's clock may be wrong, so round clocks run on the desk's.
let skew = Number(document.body.dataset.now) * 1000 - Date.now();
let pressed = false;

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...main.querySelectorAll(selector)]);
}

function filter() {
  const box = /** @type {HTMLInputElement | null} */ (main.querySelector("[data-filter]"));
  for (const row of all("[data-words]")) {
    row.hidden = !matches(row.dataset.words || row.textContent || "", box?.value ?? "");
  }
}

/** @param {number} seconds */
function onAClock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick() {
  const now = (Date.now() + skew) / 1000;
  for (const clock of all("[data-ends]")) {
    const left = Math.ceil(Number(clock.dataset.ends) - now);
    clock.textContent = left > 0 ? onAClock(left) : (clock.dataset.over ?? "");
    clock.classList.toggle("over", left <= 0);
  }
  for (const clock of all("[data-began]")) {
    const passed = Math.max(Math.floor(now - Number(clock.dataset.began)), 0);
    clock.textContent = onAClock(passed);
    clock.closest(".time")?.toggleAttribute("hidden", passed > ABANDONED_SECONDS);
  }
}

/**
 * What tells a control from the others, before and after an update.
 * @param {Element | null} control
 */
function identity(control) {
  return `${control?.getAttribute("href")} ${control?.getAttribute("aria-label") ?? control?.textContent}`;
}

/**
 * Swaps the content, and keeps what the reader was doing with it.
 * @param {HTMLElement} fresh
 */
function show(fresh) {
  const boxes = all("[data-filter], [data-keep]");
  const typing = boxes.find((box) => box === document.activeElement);
  const unfolded = all("details[id]").map((each) => ({ id: each.id, open: each.hasAttribute("open") }));
  const scrolled = all(".scroll").map((each) => each.scrollLeft);
  const focused = identity(main.querySelector(`${CONTROLS}:focus`));
  const settle = beforeUpdate(main);
  main.dataset.live = fresh.dataset.live;
  main.replaceChildren(...fresh.childNodes);
  for (const box of boxes) document.getElementById(box.id)?.replaceWith(box);
  typing?.focus({ preventScroll: true });
  for (const { id, open } of unfolded) document.getElementById(id)?.toggleAttribute("open", open);
  for (const [at, each] of all(".scroll").entries()) each.scrollLeft = scrolled[at] ?? 0;
  main.dispatchEvent(new Event("updated"));
  filter();
  all(CONTROLS)
    .find((each) => identity(each) === focused)
    ?.focus({ preventScroll: true });
  tick();
  settle();
}

/**
 * A game's steps do not change its event, so the rest of the page is left alone.
 * @param {HTMLElement} fresh
 */
function showPlay(fresh) {
  const parts = fresh.querySelectorAll("[data-playing]");
  for (const [at, part] of all("[data-playing]").entries()) {
    if (parts[at] && !part.contains(document.activeElement)) part.replaceWith(parts[at]);
  }
  tick();
}

/**
 * In a rush the desk sends a player's new seat alone. The rest stays as it is, and comes with the next poll.
 * @param {HTMLElement} first
 */
function showFirst(first) {
  const whole = /** @type {HTMLElement} */ (main.cloneNode(true));
  const parts = first.querySelectorAll("[data-first]");
  for (const [at, part] of whole.querySelectorAll("[data-first]").entries()) part.replaceWith(parts[at] ?? part);
  show(whole);
}

async function poll() {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  try {
    const held = main.dataset.live ?? "";
    const headers = {
      "If-None-Match": all("[data-playing]").length ? "" : held,
      "X-Part": "main",
      "X-Position": document.getElementById("following")?.dataset.position ?? "",
    };
    const response = await fetch(location.href, { headers, cache: "no-store", signal: giveUp.signal });
    offline.hidden = response.status < 500;
    const drift = Date.parse(response.headers.get("Date") ?? "") - Date.now();
    if (Math.abs(drift - skew) > POLL_MS) skew = drift;
    if (response.status === 403 || response.status === 404) location.reload();
    if (response.status === 200) {
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
      // Never move a button from under a finger, nor cover a newer page that came meanwhile.
      const isFree = !pressed && held === main.dataset.live && !main.querySelector("[aria-busy]");
      if (!fresh || !isFree) return;
      if (fresh.querySelector("[data-first]") && !fresh.dataset.live) showFirst(fresh);
      else (fresh.dataset.live === main.dataset.live ? showPlay : show)(fresh);
    }
  } catch {
    offline.hidden = false;
  } finally {
    clearTimeout(timer);
  }
}

/** A room waits for a page with `data-prompt`. */
function pause() {
  return main.querySelector("[data-prompt]") ? PROMPT_POLL_MS : POLL_MS;
}

async function keepPolling() {
  // A reader who asked for a sound is looking elsewhere.
  if (!document.hidden || main.querySelector("[data-bell][aria-pressed=true]")) await poll();
  setTimeout(keepPolling, pause());
}

/**
 * A tick on a long list is sent without leaving the page, so that the list keeps its place and its search.
 * @param {HTMLFormElement} form
 */
async function sendInPlace(form) {
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form) });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
    while (pressed) await new Promise((resume) => setTimeout(resume, 50));
    if (response.redirected && fresh) show(fresh);
    else form.submit();
  } catch {
    offline.hidden = false;
    form.removeAttribute("aria-busy");
  }
}

/** A yes saves what was asked about, so it must not be given to a form that has been changed since. */
function guardQuestion() {
  const agree = document.getElementById("agree");
  if (!agree) return;
  const entered = () =>
    [...document.forms]
      .flatMap((form) => [...new FormData(form).values()])
      .map((value) => (value instanceof File ? value.name : value))
      .join("\n");
  const asked = entered();
  const compare = () => {
    const isEdited = agree.toggleAttribute("disabled", entered() !== asked);
    document.getElementById("edited")?.toggleAttribute("hidden", !isEdited);
  };
  document.addEventListener("input", compare, { capture: true });
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  // On bad Wi-Fi it may have to be sent again. Its key keeps that from counting twice.
  setTimeout(() => form.removeAttribute("aria-busy"), TIMEOUT_MS);
  if (form.querySelector(".tick")) {
    event.preventDefault();
    sendInPlace(form);
  }
});
// The desk can answer between the two halves of a double click, and the second would hit the next button.
document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (event.detail > 1 && button?.type === "submit") event.preventDefault();
});
window.addEventListener("pageshow", () => {
  for (const form of all("[aria-busy]")) form.removeAttribute("aria-busy");
});
for (const kind of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(kind, () => {
    pressed = kind === "pointerdown";
  });
}
main.addEventListener("input", filter);
window.addEventListener("load", guardQuestion);
document.querySelector("[data-print]")?.addEventListener("click", () => window.print());

document.getElementById("in-app")?.toggleAttribute("hidden", !isInApp());
all(".notice.fault[role]")[0]?.scrollIntoView({ block: "nearest" });
all("[aria-invalid]")[0]?.focus();
filter();
tick();
setInterval(tick, 500);
if (main.dataset.live) setTimeout(keepPolling, pause());
