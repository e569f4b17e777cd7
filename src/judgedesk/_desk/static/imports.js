// An import's pages: a progress bar while the desk works, and a true address for a page that a form opened.

const PROGRESS_MS = 700;

/**
 * Shows how far the desk is, and resolves to whether it is still at work.
 * @param {HTMLElement} meter
 */
async function update(meter) {
  const answer = await fetch(meter.dataset.progress ?? "", { cache: "no-store" });
  const { text, done, total } = await answer.json();
  if (text) {
    /** @type {HTMLElement} */ (meter.querySelector("span")).textContent = text;
    Object.assign(/** @type {HTMLElement} */ (meter.querySelector("progress")), { max: total || 1, value: done });
  }
  return Boolean(text);
}

/**
 * @param {HTMLElement} meter
 * @param {() => void} [whenIdle]
 */
async function follow(meter, whenIdle) {
  meter.hidden = false;
  while (!meter.hidden) {
    await new Promise((resume) => setTimeout(resume, PROGRESS_MS));
    const isAtWork = await update(meter).catch(() => true);
    if (!isAtWork && whenIdle) return whenIdle();
  }
}

const meter = /** @type {HTMLElement | null} */ (document.querySelector("[data-progress]"));
if (meter) {
  const isUnderWay = !meter.hidden;
  if (isUnderWay) follow(meter, () => location.replace(location.pathname));
  meter.closest("form")?.addEventListener("submit", () => meter.hidden && follow(meter));
  window.addEventListener("pageshow", () => {
    meter.hidden = !isUnderWay; // Back may bring the page as it was left
  });
}

// With it, a reload or another language does not send the files again.
const address = /** @type {HTMLElement | null} */ (document.querySelector("[data-address]"))?.dataset.address;
if (address && address !== location.pathname) history.replaceState(null, "", address);
