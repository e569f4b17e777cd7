// Keeps an overlay current. With the desk out of reach, it shows what it last had and no error.

import { fit } from "./fit.js";

const POLL_MS = 1000;
const TIMEOUT_MS = 8000;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

// The time that is shown runs behind the desk's by the link's delay.
let skew = Number(main.dataset.now) - Date.now();

function tick() {
  const clock = main.querySelector("time");
  const left = Math.max(0, Math.ceil((Number(clock?.dataset.ends) - Date.now() - skew) / 1000));
  if (clock) clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

async function poll() {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(location.href, { signal: giveUp.signal });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
    if (response.status === 404) main.replaceChildren();
    if (response.ok && fresh) {
      const drift = Number(fresh.dataset.now) - Date.now();
      if (Math.abs(drift - skew) > POLL_MS) skew = drift;
      main.replaceChildren(...fresh.childNodes);
      fit(main);
      tick();
    }
  } catch {
    // The next try is a second away.
  }
  clearTimeout(timer);
  setTimeout(poll, POLL_MS);
}

fit(main);
tick();
setInterval(tick, 200);
setTimeout(poll, POLL_MS);
