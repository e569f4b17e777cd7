// Copy buttons. On plain HTTP, as at a venue, a browser offers no clipboard API, but it copies a selection.

/** @param {HTMLTextAreaElement} box */
async function copied(box) {
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, box.value.length);
  if (document.execCommand("copy")) return true;
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return false;
  }
}

document.addEventListener("click", async (event) => {
  const button = /** @type {Element} */ (event.target).closest("[data-copy]");
  if (!(button instanceof HTMLElement)) return;
  const done = await copied(/** @type {HTMLTextAreaElement} */ (document.getElementById(button.dataset.copy ?? "")));
  const status = /** @type {Element} */ (button.nextElementSibling);
  status.textContent = (done ? button.dataset.done : button.dataset.failed) ?? "";
  if (done) button.focus({ preventScroll: true });
});

export {};
