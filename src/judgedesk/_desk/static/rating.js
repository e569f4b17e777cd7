// A large club's rating can take seconds to play through, so the rest of a player's page does not wait for it.

const link = /** @type {HTMLAnchorElement} */ (document.querySelector("#rating a"));
try {
  const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
  const rating = page.getElementById("rating");
  if (rating) document.getElementById("rating")?.replaceWith(rating);
} catch {
  // With no connection, the link stays.
}

export {};
