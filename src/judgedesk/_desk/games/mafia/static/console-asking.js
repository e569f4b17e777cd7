// A question before something that cannot be undone with a tap.

import { element, part, say } from "./console-screen.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("question"));

/**
 * @param {string} yes The word of the button that agrees.
 * @param {string[]} lines
 * @returns {Promise<boolean>}
 */
export function agrees(yes, lines) {
  part("asked").replaceChildren(...lines.map((line) => element("p", line)));
  part("yes").textContent = say(yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}

// Moving to another game closes the question, since what it asked about has left the screen.
window.addEventListener("hashchange", () => dialog.close());
