// Following an event: who the reader is, and a signal for a new round. Both are kept in the browser alone,
// so that all spectators are still sent the same page.

import { drawLeague } from "./league.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const title = document.title;
const facts = () => /** @type {HTMLElement} */ (document.getElementById("following"));
const ME = `me:${facts().dataset.event}`;
const BELL = `bell:${facts().dataset.event}`;

/** @type {Pick<Storage, "getItem" | "setItem">} */
let kept = { getItem: () => null, setItem: () => {} };
try {
  kept = localStorage;
} catch {
  // A browser that refuses storage remembers only while the page is open.
}
let me = "";
let rings = false;
let position = Number(facts().dataset.position);
/** @type {AudioContext | undefined} */
let speaker;

function chime() {
  speaker ??= new AudioContext();
  for (const [at, pitch] of [660, 880, 1320].entries()) {
    const start = speaker.currentTime + at * 0.18;
    const tone = new OscillatorNode(speaker, { frequency: pitch });
    const volume = new GainNode(speaker);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 0.7);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  }
}

function signalNewRound() {
  const now = Number(facts().dataset.position);
  const sign = facts().querySelector("template")?.content.cloneNode(true);
  if (now !== position) dismiss();
  if (now > position && sign) {
    document.querySelector(".toasts")?.append(sign);
    document.title = `● ${title}`;
    if (rings) chime();
  }
  position = now;
}

function dismiss() {
  document.querySelector(".new-round")?.remove();
  document.title = title;
}

/**
 * @param {Element} button
 * @param {boolean} isPressed
 */
function offer(button, isPressed) {
  button.removeAttribute("hidden");
  button.setAttribute("aria-pressed", String(isPressed));
}

function draw() {
  drawLeague(me);
  for (const link of main.querySelectorAll("[data-player]")) {
    link.classList.toggle("me", link.getAttribute("data-player") === me);
  }
  for (const list of main.querySelectorAll("[data-me-first]")) {
    const own = list.querySelector(":scope > :has(.me)");
    if (own) list.prepend(own);
  }
  for (const each of main.querySelectorAll("[data-this-is-me]")) offer(each, each.getAttribute("data-this-is-me") === me);
  for (const each of main.querySelectorAll("[data-bell]")) offer(each, rings);
}

function recall() {
  me = facts().dataset.me || kept.getItem(ME) || "";
  rings = Boolean(kept.getItem(BELL));
  draw();
}

main.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const chosen = target.closest("[data-this-is-me]")?.getAttribute("data-this-is-me");
  dismiss();
  if (chosen) {
    me = chosen === me ? "" : chosen;
    kept.setItem(ME, me);
    draw();
  } else if (target.closest("[data-bell]")) {
    rings = !rings;
    kept.setItem(BELL, rings ? "on" : "");
    if (rings) chime();
    draw();
  }
  // A browser allows sound only to a page that has been touched.
  if (rings) speaker ??= new AudioContext();
  speaker?.resume();
});
main.addEventListener("opened", draw);
main.addEventListener("updated", () => {
  draw();
  signalNewRound();
});
// Another tab may have changed them, or a page that the reader has come back from.
for (const kind of ["pageshow", "storage"]) window.addEventListener(kind, recall);
recall();
