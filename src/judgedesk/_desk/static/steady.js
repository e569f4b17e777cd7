// An update leaves what the reader is looking at where it was, and moves only what has changed.

const MOTION = { duration: 450, easing: "ease-out" };

/** @param {Element} element */
function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > Math.max(top, 0) && top < innerHeight;
}

/**
 * The children of a `data-watch` that have an id: what each says, and where it lies among the others.
 * @param {Element} main
 */
function watched(main) {
  return new Map(
    [...main.querySelectorAll("[data-watch] > [id]")].map((each) => {
      const { top } = each.getBoundingClientRect();
      const offset = top - (each.parentElement?.getBoundingClientRect().top ?? 0);
      return [each.id, { each, offset, says: each.textContent?.replace(/\d+:\d\d/g, "") }];
    }),
  );
}

/**
 * Returns what to call once the content has been swapped.
 * @param {Element} main
 */
export function beforeUpdate(main) {
  const before = watched(main);
  const candidates = [...main.querySelectorAll(".opened"), ...main.querySelectorAll("[id]")];
  const anchor = scrollY ? candidates.find(isInSight) : undefined;
  const top = anchor?.getBoundingClientRect().top ?? 0;
  return () => {
    const successor = anchor && document.getElementById(anchor.id);
    if (successor) scrollBy(0, successor.getBoundingClientRect().top - top);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const [id, { each, offset, says }] of watched(main)) {
      const old = before.get(id);
      if (old?.says === says || !isInSight(each)) continue;
      each.animate({ boxShadow: ["inset 0 0 0 100vmax #f5c54255", "inset 0 0 0 100vmax #f5c54200"] }, 2000);
      if (old) each.animate({ transform: [`translateY(${old.offset - offset}px)`, "none"] }, MOTION);
    }
  };
}
