// A menu closes when the reader turns to something else.

/** @param {Event} event */
function closeMenus(event) {
  const isEscape = event instanceof KeyboardEvent && event.key === "Escape";
  for (const menu of document.querySelectorAll(".drop[open]")) {
    if (isEscape) menu.querySelector("summary")?.focus();
    if (isEscape || !event.composedPath().includes(menu)) menu.removeAttribute("open");
  }
}

for (const kind of ["click", "keyup"]) document.addEventListener(kind, closeMenus);
