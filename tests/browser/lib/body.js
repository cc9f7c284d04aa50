// The page's walking body, moved with no keys and no drawing.

import { open } from "./page.js";

/** Where the page's own body ends after each [from, to], or stands after [from]. It runs, at a slow machine's four frames a second. */
export async function runs(t, project, trips) {
  const page = await open(t, (await project.preview()).url);
  await page.locator(".card").waitFor();
  return page.evaluate(async (trips) => {
    const [{ Body }, { Model, vector }] = await Promise.all([
      import("page/view3d/body.js"),
      import("page/view3d/model.js"),
    ]);
    const body = new Body(await Model.load((await (await fetch("changes/0")).json()).specs[0].levels[0]));
    return trips.map(([from, to]) => {
      if (!body.place(vector(from))) throw new Error(`no ground at ${JSON.stringify(from)}`);
      for (let frame = 0; to && frame < 12; frame++) {
        body.move(vector(to).sub(body.feet).setY(0).multiplyScalar(4).clampLength(0, 8), 0.25);
      }
      return { ...body.feet };
    });
  }, trips);
}

export const along = (from, way, metres) => ({ x: from.x + way.x * metres, y: from.y, z: from.z + way.z * metres });
export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
