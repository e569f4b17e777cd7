// The protocol's fields. Taps only fill them in, so the desk is sent the same form however it was entered.

export const form = /** @type {HTMLFormElement} */ (document.getElementById("protocol"));

/** @type {(selector: string, inside?: ParentNode) => HTMLInputElement[]} */
export const all = (selector, inside = form) => /** @type {HTMLInputElement[]} */ ([...inside.querySelectorAll(selector)]);

/** @type {(name: string) => HTMLInputElement} */
export const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @type {(inside: Element) => number} */
export const seatOf = (inside) => Number(inside.closest("[data-seat]")?.getAttribute("data-seat"));

export const seats = all(".seat[data-seat]").map(seatOf);

/** @returns {Record<string, string>} */
export function values() {
  const data = new FormData(form);
  return Object.fromEntries(all("select, input[name]:not([type=hidden])").map(({ name }) => [name, `${data.get(name) ?? ""}`]));
}

/** @param {Record<string, string>} changes */
export function fill(changes) {
  const before = values();
  for (const each of all("[name]").filter(({ name }) => name in changes && changes[name] !== before[name])) {
    if (each.type === "checkbox") each.checked = Boolean(changes[each.name]);
    else if (each.type === "radio") each.checked = each.value === changes[each.name];
    else each.value = changes[each.name];
    each.removeAttribute("aria-invalid");
  }
}

/** Fills in, and tells whatever follows the form. @param {Record<string, string>} changes */
export function enter(changes) {
  fill(changes);
  form.dispatchEvent(new Event("input"));
}

/** @type {(at: number) => string[]} */
export const chargesOf = (at) =>
  (field(`penalties${at}`)?.value ?? "")
    .split(";")
    .map((each) => each.trim())
    .filter(Boolean);

/** @type {(at: number, charges: string[]) => void} */
export const setCharges = (at, charges) => enter({ [`penalties${at}`]: charges.join("; ") });

/** @type {(text: string, act: () => void) => HTMLButtonElement} */
export function button(text, act) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick: act });
}
