// three.js, in Chromium: under Node it can neither decode an image nor draw.

import { relative, sep } from "node:path";
import { withBrowser } from "../lib/browser.js";
import * as fault from "../lib/faults.js";
import { has, modelPath } from "../lib/levels.js";
import { sceneChecks } from "../lib/scene.js";
import { floorCells, moved, point, shown } from "../lib/space.js";

/** Chromium's own remark on reading pixels back. */
const NOISE = /GPU stall due to ReadPixels/;

function task(level, folder) {
  const { map, rooms, doors, stairs } = level.sidecar;
  const path = relative(folder, modelPath(level)).split(sep).map(encodeURIComponent).join("/");
  const onFlight = ({ at: [x, , z] }) =>
    stairs.some(({ rect }) => {
      const [u, v] = [x / map.cell_size - rect.x, z / map.cell_size - rect.z];
      return u > 0 && u < rect.width && v > 0 && v < rect.depth;
    });
  const places = [
    ...rooms.map((room) => room.center),
    ...doors.map((door) => door.position),
    ...stairs.map((flight) => flight.top),
  ];
  return {
    url: `/levels/${path}`,
    extent: Math.max(map.width, map.depth) * map.cell_size,
    cells: [...floorCells(level.sidecar).values()].filter((cell) => !onFlight(cell)),
    eyes: level.checks.includes("sealed") ? places.map((place) => moved(point(place), [0, 1, 0], 1.6)) : [],
  };
}

export default {
  builds: [["--engine", "generic"]],
  observe: (levels, folder) =>
    withBrowser(folder, async (browser, origin) => {
      const page = await browser.newPage();
      const log = [];
      page.on("console", (message) => {
        if (["error", "warning"].includes(message.type()) && !NOISE.test(message.text())) log.push(message.text());
      });
      await page.goto(`${origin}/browser/index.html`);
      const seen = [];
      for (const level of levels) {
        const loading = page.evaluate(
          async (task) => (await import("/browser/observe.js")).observe(task),
          task(level, folder),
        );
        const result = await loading.catch((error) => error);
        seen.push(Object.assign(result, { log: log.splice(0) }));
      }
      return seen;
    }),
  checks: {
    log: { faults: [[fault.corruptImage, /Couldn't load texture/]], problems: ({ log }) => log },
    ...sceneChecks,
    drawn: {
      faults: [[fault.flippedFloor, /room_1 shows no floor/]],
      problems: ({ undrawn }) => undrawn.map(({ node, at }) => `${node} shows no floor at ${shown(at)}`),
    },
    sealed: {
      applies: has("ceilings"),
      faults: [[fault.noCeiling, /gets out/]],
      problems: ({ escapes }) => escapes.map(({ eye, way }) => `a ray from ${shown(eye)} along ${shown(way)} gets out`),
    },
  },
};
