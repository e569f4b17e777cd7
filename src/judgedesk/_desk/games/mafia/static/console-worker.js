// Answers from the console's offline copy. Its addresses change with the product, so a copy is never stale.

/** @param {Request} request */
async function answer(request) {
  const copy = await caches.match(request, { ignoreVary: true });
  if (copy) return copy;
  try {
    return await fetch(request);
  } catch (error) {
    // /console/ only leads to the current version, for which the copy can stand in.
    const name = (await caches.keys()).find((each) => each.startsWith("console-"));
    const kept = name && request.mode === "navigate" ? await (await caches.open(name)).keys() : [];
    const shell = kept.find((each) => each.url.includes("/console/"));
    if (shell) return Response.redirect(shell.url);
    throw error;
  }
}

self.addEventListener("fetch", (event) => {
  const fetching = /** @type {Event & {request: Request, respondWith(answer: Promise<Response>): void}} */ (event);
  const { method, url } = fetching.request;
  if (method === "GET" && /^\/(console|static)\//.test(new URL(url).pathname)) {
    fetching.respondWith(answer(fetching.request));
  }
});
