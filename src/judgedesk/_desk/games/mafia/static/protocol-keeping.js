// What is typed into a protocol stays on the device until the desk has it.

import { read, write } from "./console-store.js";

/**
 * Fills in again what was typed over this same version of the protocol, and keeps what is typed from now on.
 * @param {HTMLFormElement} form
 * @returns {() => void} To call when a script has changed a field.
 */
export function keepTyping(form) {
  const values = () => {
    const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("select, input:not([type=hidden])")]);
    const data = new FormData(form);
    return Object.fromEntries(fields.map(({ name }) => [name, `${data.get(name) ?? ""}`]));
  };
  const [place, version] = [`protocol.${form.dataset.game}`, form.dataset.version];
  const served = values();
  const kept = read(place);
  const earlier = kept?.version === version ? kept.changes : {};
  const isSent = "sent" in form.dataset;
  for (const [name, value] of Object.entries(isSent ? {} : earlier)) {
    const field = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
    if (field?.type === "checkbox") field.checked = Boolean(value);
    else if (field) field.value = value;
    document.getElementById("restored")?.removeAttribute("hidden");
  }
  const keep = () => {
    const changes = Object.entries(values()).filter(([name, value]) => value !== served[name] || name in earlier);
    write(place, { version, changes: Object.fromEntries(changes) });
  };
  form.addEventListener("input", keep);
  document.getElementById("cancel")?.addEventListener("click", () => write(place, null));
  return keep;
}
