// A row of the standings opens into its parts and its games. The parts are the row's own cells, and the games
// come from the player's page, so a thousand closed rows weigh nothing more.

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @type {Map<string, {games?: Element[], version?: string}>} By the row's id. */
const opened = new Map();

/** @param {Element} row */
const linkOf = (row) => /** @type {HTMLAnchorElement} */ (row.querySelector("[data-player]"));

/** @param {HTMLTableRowElement} row */
async function fetchGames(row) {
  const state = opened.get(row.id);
  if (!state || state.version === main.dataset.live) return;
  state.version = main.dataset.live;
  try {
    const page = await (await fetch(linkOf(row).href)).text();
    state.games = [...new DOMParser().parseFromString(page, "text/html").querySelectorAll("#strip, #waiting, #working")];
    document.querySelector(`#${row.id}-opened .games`)?.replaceChildren(gamesOf(row));
  } catch {
    state.version = undefined; // The next update asks again, and the link to the page is still there.
  }
}

/** @param {HTMLTableRowElement} row */
function gamesOf(row) {
  const copy = document.createDocumentFragment();
  copy.append(...(opened.get(row.id)?.games ?? []).map((each) => each.cloneNode(true)));
  for (const each of copy.querySelectorAll("[id]")) each.removeAttribute("id");
  const upto = Number(document.getElementById("league")?.dataset.upto);
  for (const game of copy.querySelectorAll("[data-round]")) {
    const round = Number(game.getAttribute("data-round"));
    if (upto && (!round || round > upto)) game.remove();
  }
  return copy;
}

/** @param {HTMLTableRowElement} row */
function open(row) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("opened-row"));
  const panel = /** @type {Element} */ (template.content.firstElementChild?.cloneNode(true));
  panel.id = `${row.id}-opened`;
  for (const heading of main.querySelectorAll("th[data-part]")) {
    const { cellIndex, title, textContent } = /** @type {HTMLTableCellElement} */ (heading);
    const cell = row.cells[cellIndex];
    if (!cell || cell.matches(".zero")) continue;
    const part = document.createElement("div");
    part.appendChild(document.createElement("dt")).textContent = title || textContent;
    part.appendChild(document.createElement("dd")).textContent = cell.textContent;
    panel.querySelector(".parts")?.append(part);
  }
  panel.querySelector(".games")?.append(gamesOf(row));
  panel.querySelector("a.button")?.setAttribute("href", linkOf(row).href);
  panel.querySelector("[data-this-is-me]")?.setAttribute("data-this-is-me", linkOf(row).dataset.player ?? "");
  row.after(panel);
  fetchGames(row);
}

/**
 * The reader's own row is copied to the top, and stays in its place as well.
 * @param {string} me
 */
export function drawLeague(me) {
  const body = main.querySelector(".league tbody");
  if (!body) return;
  const own = body.querySelector(`#p${Number(me)}`);
  const pinned = body.querySelector("#pinned");
  if (pinned && linkOf(pinned).dataset.player !== me) {
    pinned.remove();
    opened.delete("pinned");
  }
  if (own && own !== body.querySelector("[id]") && !body.querySelector("#pinned")) {
    const copy = /** @type {Element} */ (own.cloneNode(true));
    copy.id = "pinned";
    body.prepend(copy);
  }
  for (const panel of body.querySelectorAll(".opened")) {
    if (!opened.has(panel.id.replace("-opened", ""))) panel.remove();
  }
  for (const row of /** @type {NodeListOf<HTMLTableRowElement>} */ (body.querySelectorAll("tr[id]:not(.opened)"))) {
    linkOf(row).setAttribute("aria-expanded", String(opened.has(row.id)));
    if (opened.has(row.id) && !row.nextElementSibling?.matches(".opened")) open(row);
  }
}

main.addEventListener("click", (event) => {
  const row = /** @type {Element} */ (event.target).closest(".league tr[id]:not(.opened)");
  if (!row || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!opened.delete(row.id)) opened.set(row.id, {});
  main.dispatchEvent(new Event("opened"));
  document.getElementById(`${row.id}-opened`)?.scrollIntoView({ block: "nearest" });
});
