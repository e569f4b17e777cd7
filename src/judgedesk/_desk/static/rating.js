// After an old game changes, the rating is played through again. The rest of a player's page does not wait.

const link = /** @type {HTMLAnchorElement} */ (document.querySelector("#rating a"));
try {
  const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
  const rating = page.getElementById("rating");
  if (rating) document.getElementById("rating")?.replaceWith(rating);
} catch {
  // With no connection, the link stays.
}

export {};
