// A rulebook's form: shows only the fields that apply, and helps with formulas.

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLTextAreaElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** A field with a mistake stays in sight, since the mistake stops the form. */
function showWhatApplies() {
  for (const control of all("[data-when]")) {
    const [name, ...values] = (control.dataset.when ?? "").split(" ");
    const other = /** @type {HTMLSelectElement} */ (control.form?.elements.namedItem(name));
    const applies = values.includes(other.value) || control.hasAttribute("aria-invalid");
    control.closest(".field")?.toggleAttribute("hidden", !applies);
  }
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {string} name
 */
function insert(box, name) {
  const gap = /[^\s(]$/.test(box.value.slice(0, box.selectionStart)) ? " " : "";
  box.setRangeText(gap + name, box.selectionStart, box.selectionEnd, "end");
  box.focus();
}

/** @param {HTMLTextAreaElement} box */
function offerNames(box) {
  const shared = document.querySelector(`[data-names-of="${box.dataset.names}"]`);
  const names = /** @type {HTMLDetailsElement} */ (shared?.cloneNode(true));
  names.removeAttribute("data-names-of");
  names.open = box.hasAttribute("aria-invalid");
  names.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (button) insert(box, button.value);
  });
  box.parentElement?.append(names);
  const at = Number(box.dataset.at ?? box.value.length);
  const word = box.value.slice(at).match(/^[\p{L}\p{N}_]+/u)?.[0] ?? "";
  box.setSelectionRange(at, at + word.length);
}

for (const box of all("[data-names]")) offerNames(box);
for (const shared of all("[data-names-of]")) shared.remove();
document.addEventListener("change", showWhatApplies);
window.addEventListener("pageshow", showWhatApplies);
showWhatApplies();
