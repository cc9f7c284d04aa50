// Waiting for a page, in any browser.

import { setTimeout as sleep } from "node:timers/promises";

/** Milliseconds. It only ends a hang. */
export const PATIENCE = 60_000;

/** Tries `check` until it no longer throws, and gives what it returned. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE; ; await sleep(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}
