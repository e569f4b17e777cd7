// The projector turns its slides, signals a new round, and marks a prize that has just been revealed.

import { fit } from "./fit.js";

const SLIDE_MS = 12000;
const CURTAIN_MS = 5000;
const TURNS = new Map([
  ["ArrowRight", 1],
  ["ArrowLeft", -1],
]);

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const screen = () => /** @type {HTMLElement} */ (main.querySelector(".screen"));

let turned = 0;
let timer = 0;
let curtainUntil = 0;
let position = Number(screen().dataset.position);
let step = Number(screen().dataset.step ?? -1);

function draw() {
  const slides = [...main.querySelectorAll(".slide")];
  turned = (turned + slides.length) % slides.length || 0;
  for (const [at, slide] of slides.entries()) slide.toggleAttribute("hidden", at !== turned);
  main.querySelector(".pager")?.replaceChildren(slides.length > 1 ? `${turned + 1} / ${slides.length}` : "");
  main.querySelector(".curtain")?.toggleAttribute("hidden", Date.now() >= curtainUntil);
  fit(main);
}

/**
 * @param {number} slide
 * @param {number} stay in milliseconds
 */
function turnTo(slide, stay = SLIDE_MS) {
  turned = slide;
  clearTimeout(timer);
  timer = setTimeout(() => turnTo(turned + 1), stay);
  draw();
}

/** Its tables come first among the slides. */
function signalNewRound() {
  curtainUntil = Date.now() + CURTAIN_MS;
  turnTo(0, CURTAIN_MS + SLIDE_MS);
  setTimeout(() => {
    curtainUntil = 0;
    draw();
  }, CURTAIN_MS);
}

main.addEventListener("updated", () => {
  const facts = screen().dataset;
  if (Number(facts.position) > position) signalNewRound();
  position = Number(facts.position) || position;
  draw();
  screen().classList.toggle("revealing", Number(facts.step) > step);
  step = Number(facts.step ?? -1);
});
document.addEventListener("keydown", ({ key }) => {
  const turn = TURNS.get(key);
  if (turn) turnTo(turned + turn);
});
window.addEventListener("resize", draw);
document.fonts.addEventListener("loadingdone", draw);
document.fonts.ready.then(draw);
turnTo(0);
