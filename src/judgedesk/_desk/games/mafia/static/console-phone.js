// What the phone itself does: the signal, the lit screen, the offline copy and a saved file.

import { built } from "./console-screen.js";
import * as store from "./console-store.js";

/** @import {Game} from "./console-store.js" */

/** @type {AudioContext | undefined} */
let audio;
/** @type {Promise<WakeLockSentinel | null>} */
let lit = Promise.resolve(null);

/** Browsers allow sound, and a lit screen, only after a tap. The latter also needs HTTPS. */
export function wake() {
  const isMuted = store.read("muted");
  // An iPhone's silent switch mutes all but playback. Playback stops the phone's own music, so only with Sound on.
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = isMuted ? "auto" : "playback";
  if (!isMuted) audio ??= window.AudioContext && new AudioContext();
  audio?.[isMuted ? "suspend" : "resume"]();
  lit = lit.then((held) => (held && !held.released ? held : navigator.wakeLock?.request("screen").catch(() => null)));
}

/**
 * An iPhone cannot vibrate, so the screen blinks as well.
 * @param {number} beeps
 * @param {HTMLElement} blinking
 */
export function signal(beeps, blinking) {
  blinking.animate({ backgroundColor: ["#f2cd80", "#f2cd8000"] }, { duration: 500, iterations: beeps });
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(Array(2 * beeps - 1).fill(150));
  for (let at = 0; audio && at < beeps && !store.read("muted"); at++) {
    const tone = new OscillatorNode(audio, { frequency: 880 });
    tone.connect(new GainNode(audio, { gain: 0.25 })).connect(audio.destination);
    tone.start(audio.currentTime + at * 0.3);
    tone.stop(audio.currentTime + at * 0.3 + 0.15);
  }
}

/** Under HTTPS, the console then opens and reloads with no network at all. */
export async function keepOfflineCopy() {
  if (!("serviceWorker" in navigator)) return;
  const name = `console-${location.pathname.split("/")[2]}`;
  // The typeface may still be on its way, so the page's links are asked too.
  const linked = [...document.querySelectorAll("link")].map((each) => each.href);
  const parts = [...linked, ...performance.getEntriesByType("resource").map((each) => each.name)];
  const cache = await caches.open(name);
  await cache.addAll([...new Set([location.pathname, ...parts.filter((each) => each.includes("/static/"))])]);
  await navigator.serviceWorker.register(built.routes.worker);
  for (const old of await caches.keys()) if (old.startsWith("console-") && old !== name) await caches.delete(old);
}

/** @param {Game} game */
export function logFile({ players, steps, settings }) {
  const written = Object.entries(settings).map(([name, value]) => [
    name,
    value === true ? "yes" : value === false ? "no" : `${value}`,
  ]);
  const names = Array.from({ length: 10 }, (_, at) => players[at] || `${at + 1}`);
  const log = { format: "judgedesk-game", version: 1, players: names, settings: Object.fromEntries(written), steps };
  return JSON.stringify(log);
}

/** @param {Game} game */
export function saveToFile(game) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([logFile(game)], { type: "application/json" }));
  link.download = `${game.address.replaceAll("/", "-")}.json`;
  link.click();
}
