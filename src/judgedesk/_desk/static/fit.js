// A screen that nobody can scroll shrinks a long name instead of cutting it.

const SCALES = [1, 0.92, 0.84, 0.76, 0.7, 0.62, 0.55, 0.48, 0.42, 0.36, 0.3, 0.25, 0.2];
const SMALLEST_WITH_WHOLE_WORDS = 0.55;

/**
 * Each `data-fit` in sight gets the largest `--fit` at which its text stays in its box.
 * @param {Element} within
 */
export function fit(within) {
  let boxes = /** @type {HTMLElement[]} */ ([...within.querySelectorAll("[data-fit]")]);
  for (const scale of SCALES) {
    for (const { style } of boxes) {
      style.setProperty("--fit", String(scale));
      style.overflowWrap = scale < SMALLEST_WITH_WHOLE_WORDS ? "anywhere" : "normal";
    }
    boxes = boxes.filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1);
  }
}
