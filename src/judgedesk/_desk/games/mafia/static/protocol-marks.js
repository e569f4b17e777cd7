// What a tap on a seat can mark it as, and which fields hold each mark.

import { all, field, seats } from "./protocol-fields.js";

export const ROLES = ["don", "mafia", "sheriff"];
const NAMINGS = ["best_move", "named_red"];

/** @type {(mark: string) => number} */
const most = (mark) => Number(all(`[data-mark=${mark}]`)[0].dataset.most);

/** @type {(mark: string) => number[]} */
export function holders(mark) {
  if (ROLES.includes(mark)) return seats.filter((at) => field(`role${at}`).value === mark);
  if (mark === "left") return seats.filter((at) => field(`left${at}`).checked);
  return (field(mark)?.value.match(/10|[1-9]/g) ?? []).map(Number);
}

/** Seats named black and seats named red count towards one limit. @type {(mark: string) => boolean} */
export const isFull = (mark) => (NAMINGS.includes(mark) ? NAMINGS : [mark]).flatMap(holders).length >= most(mark);

/** A mark that only one seat can have moves to the seat that is tapped. @type {(mark: string) => boolean} */
export const hasRoom = (mark) => !isFull(mark) || (most(mark) === 1 && !NAMINGS.includes(mark));

/**
 * The fields that change when this seat gains the mark, or loses it.
 * @type {(mark: string, at: number) => Record<string, string>}
 */
export function toggled(mark, at) {
  const held = holders(mark);
  const has = held.includes(at);
  if (mark === "left") return { [`left${at}`]: has ? "" : "on" };
  if (mark === "first_killed") return { first_killed: has ? "" : `${at}` };
  if (ROLES.includes(mark)) {
    if (has) return { [`role${at}`]: "citizen" };
    if (!hasRoom(mark)) return {};
    return { ...(isFull(mark) && { [`role${held[0]}`]: field(`role${at}`).value }), [`role${at}`]: mark };
  }
  if (!isFull(mark) || NAMINGS.flatMap(holders).includes(at)) {
    /** @type {(each: string) => number[]} */
    const named = (each) => [...holders(each).filter((seat) => seat !== at), ...(each === mark && !has ? [at] : [])];
    return Object.fromEntries(NAMINGS.map((each) => [each, named(each).join(" ")]));
  }
  return {};
}
