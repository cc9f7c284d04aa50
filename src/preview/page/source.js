// Where the levels come from: the page itself in a report, and the server in a preview.

const embedded = document.getElementById("catalog");
export const IS_LIVE = embedded === null;

/** Milliseconds. While levels stream in, the page takes them in batches. */
const PAUSE = 60;
const RETRY = 500;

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
    for (const entry of levels) held[entry.slot] = { ...entry, spec: path, key: `${path}:${entry.slot}` };
    for (const slot of gaps) delete held[slot];
    held.length = count;
    slots.set(path, held);
    return { path, failed, levels: held.filter(Boolean) };
  };
  return { specs: specs.map(merge), problems, busy, offline: false };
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
  let shelf = { specs: [], problems: [], busy: true, offline: false };
  let [seen, request] = [0, new AbortController()];
  // A browser allows a server six connections in all, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", () => document.hidden && request.abort());
  for (;;) {
    request = new AbortController();
    try {
      /** @type {Catalog} */
      const catalog = await (await fetch(`changes/${seen}`, { signal: request.signal })).json();
      // A new server may have no level for a slot that the last one had filled.
      if (seen === 0) slots.clear();
      [seen, shelf] = [catalog.revision, merged(catalog)];
    } catch {
      if (!request.signal.aborted) [seen, shelf] = [0, { ...shelf, offline: true }];
    }
    const start = performance.now();
    show(shelf);
    await pause(shelf.offline ? RETRY : PAUSE + 2 * (performance.now() - start));
    while (document.hidden) await new Promise((go) => addEventListener("visibilitychange", go, { once: true }));
  }
}

/**
 * @param {Level} level
 * @param {AbortSignal} signal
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
