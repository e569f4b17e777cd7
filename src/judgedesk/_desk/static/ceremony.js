// A step's buttons rest for a moment when they appear. Otherwise the second half of a double tap, or a tap
// that was meant for the step that another phone has just taken, would reveal one prize more.

const REST_MS = 1000;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

function rest() {
  for (const button of main.querySelectorAll(".controls button")) {
    button.toggleAttribute("disabled", true);
    setTimeout(() => button.removeAttribute("disabled"), REST_MS);
  }
}

main.addEventListener("updated", rest);
rest();
