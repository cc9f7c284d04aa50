// Where the levels come from: the page itself in a report, and the server in a preview.

import { keyOf } from "page/links.js";

const embedded = document.getElementById("catalog");
export const IS_LIVE = embedded === null;

/** Milliseconds. While levels stream in, the page takes them in batches. */
const PAUSE = 60;
const RETRY = 500;
/** The server answers every two seconds, even with no news. */
const SILENCE = 5000;

/** What the page says, and what to do about it. @type {Record<Shelf["server"], string>} */
export const SERVER_TROUBLE = {
  answering: "",
  silent: "The preview isn't answering. If you suspended it with Ctrl+Z, resume it with `fg`.",
  gone: "The preview has stopped. Run `undercroft preview` again, and this page will carry on.",
};

/** @type {Map<string, Level[]>} By spec, then by slot, with holes. */
let slots = new Map();

/**
 * @param {Catalog} catalog
 * @returns {Shelf}
 */
function merged({ specs, problems, busy }) {
  const earlier = slots;
  slots = new Map();
  const merge = (/** @type {SpecEntry} */ { path, failed, slots: count, gaps, levels }) => {
    const held = earlier.get(path) ?? [];
    for (const entry of levels) held[entry.slot] = { ...entry, spec: path, key: keyOf(path, entry) };
    for (const slot of gaps) delete held[slot];
    held.length = count;
    slots.set(path, held);
    return { path, failed, levels: held.filter(Boolean) };
  };
  return { specs: specs.map(merge), problems, busy, server: "answering" };
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Calls `show` once for a report, and at each change for a preview.
 * @param {(shelf: Shelf) => void} show
 */
export async function follow(show) {
  if (embedded) return show(merged(JSON.parse(embedded.textContent)));
  /** @type {Shelf} */
  let shelf = { specs: [], problems: [], busy: true, server: "answering" };
  let [seen, request] = [0, new AbortController()];
  // A browser allows a server six connections in all, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", () => document.hidden && request.abort());
  const noteSilence = () => {
    shelf = { ...shelf, server: "silent" };
    show(shelf);
  };
  for (;;) {
    request = new AbortController();
    const earlier = shelf;
    // The request stays open, as a server that is only slow would never get to finish one.
    const watchdog = setTimeout(noteSilence, SILENCE);
    try {
      const response = await fetch(`changes/${seen}`, { signal: request.signal });
      /** @type {Catalog} */
      const catalog = await response.json();
      // A new server may have no level for a slot that the last one had filled.
      if (seen === 0) slots.clear();
      if (catalog.revision !== seen || shelf.server !== "answering") shelf = merged(catalog);
      seen = catalog.revision;
    } catch {
      if (!request.signal.aborted && shelf.server !== "gone") [seen, shelf] = [0, { ...shelf, server: "gone" }];
    }
    clearTimeout(watchdog);
    const start = performance.now();
    if (shelf !== earlier) show(shelf);
    await pause(shelf.server === "gone" ? RETRY : PAUSE + 2 * (performance.now() - start));
    while (document.hidden) await new Promise((go) => addEventListener("visibilitychange", go, { once: true }));
  }
}

/**
 * @param {Level} level
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
export async function planText(level, signal) {
  if (!IS_LIVE) return JSON.parse(document.getElementById(`plan-${level.id}`)?.textContent ?? "");
  const response = await fetch(`levels/${level.id}/plan.svg`, { signal });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

/**
 * @param {Level} level
 * @param {string} path one of its files
 */
export const fileUrl = (level, path) => `levels/${level.id}/out/${path.split("/").map(encodeURIComponent).join("/")}`;

/** Enough for a level and a few draws of its wing, each with its sidecar. */
const MOST_ANSWERS = 8;
/** @type {Map<string, unknown>} By address, oldest first. One that is on its way is undefined. */
const answers = new Map();

/**
 * The JSON at `url`, if it is here. Otherwise it is asked for, and `arrived` is called when it comes.
 * @param {string} url
 * @param {() => void} arrived
 */
export function answerOf(url, arrived) {
  const [isAsked, answer] = [answers.has(url), answers.get(url)];
  answers.delete(url);
  answers.set(url, answer);
  for (const oldest of [...answers.keys()].slice(0, -MOST_ANSWERS)) answers.delete(oldest);
  if (isAsked) return answer;
  const take = (/** @type {unknown} */ json) => answers.set(url, json) && arrived();
  // A level that has just been replaced, or a server that has ended. The next update asks again.
  fetch(url)
    .then((response) => response.json())
    .then(take, () => answers.delete(url));
}
