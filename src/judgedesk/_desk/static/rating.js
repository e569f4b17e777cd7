// A large club's rating and seasons can take seconds to work out, so the rest of a player's page does not wait.

const link = /** @type {HTMLAnchorElement} */ (document.querySelector("#rating a"));
try {
  const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
  for (const id of ["rating", "seasons"]) {
    const part = page.getElementById(id);
    if (part) document.getElementById(id)?.replaceWith(part);
  }
} catch {
  // With no connection, the link stays.
}

export {};
