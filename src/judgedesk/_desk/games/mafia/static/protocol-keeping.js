// What is typed into a protocol stays on the device until the desk has it.

import { read, write } from "./console-store.js";
import { fill, form, values } from "./protocol-fields.js";

/** Fills in again what was typed over this same version of the protocol, and keeps what is typed from now on. */
export function keepTyping() {
  const [place, version] = [`protocol.${form.dataset.game}`, form.dataset.version];
  const served = values();
  const kept = read(place);
  const earlier = kept?.version === version ? kept.changes : {};
  if (!("sent" in form.dataset) && Object.keys(earlier).length) {
    fill(earlier);
    document.getElementById("restored")?.removeAttribute("hidden");
  }
  form.addEventListener("input", () => {
    const changes = Object.entries(values()).filter(([name, value]) => value !== served[name] || name in earlier);
    write(place, { version, changes: Object.fromEntries(changes) });
  });
  document.getElementById("cancel")?.addEventListener("click", () => write(place, null));
}
