// three.js, in Chromium: under Node it can neither decode an image nor draw.

import { levelUrl, withBrowser } from "../lib/browser.js";
import * as fault from "../lib/faults.js";
import { has, modelPath } from "../lib/levels.js";
import { sceneChecks } from "../lib/scene.js";
import { flightBox, floorCells, heightOf, indoors, moved, onFlight, point, shown } from "../lib/space.js";

/** Chromium's own remark on reading pixels back. */
const NOISE = /GPU stall due to ReadPixels/;

const UP = [0, 1, 0];

/** At head height in each room and door, and in each shaft, between the ceiling and the floor above. */
function eyes({ sidecar, spec }) {
  const places = [...sidecar.rooms.map((room) => room.center), ...sidecar.doors.map((door) => door.position)];
  const heads = places.map((place) => moved(point(place), UP, 1.6)).filter((at) => !onFlight(sidecar, at));
  const shafts = sidecar.stairs.flatMap((flight) => {
    const { min, max } = flightBox(sidecar, flight);
    const ceiling = min[1] + heightOf(spec, sidecar.rooms[flight.rooms[0]]);
    const shaft = [(min[0] + max[0]) / 2, (ceiling + max[1]) / 2, (min[2] + max[2]) / 2];
    return [shaft, ...[flight.bottom, flight.top].map((end) => moved(point(end), UP, 1.6))];
  });
  return [...heads, ...shafts];
}

function task(level, folder) {
  const { sidecar } = level;
  return {
    url: levelUrl(folder, modelPath(level)),
    extent: Math.max(sidecar.map.width, sidecar.map.depth) * sidecar.map.cell_size,
    cells: [...floorCells(sidecar).values()].filter(({ at }) => !onFlight(sidecar, at)),
    eyes: level.checks.includes("sealed") ? eyes(level) : [],
  };
}

export default {
  builds: [["--engine", "generic"]],
  observe: (levels, folder) =>
    withBrowser(folder, async (page) => {
      const log = [];
      page.on("console", (message) => {
        if (["error", "warning"].includes(message.type()) && !NOISE.test(message.text())) log.push(message.text());
      });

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
      faults: [
        [fault.noCeiling, /gets out/],
        [fault.openShaft, /gets out/, "storeys"],
        [fault.noCeiling, /gets out/, "caves"],
      ],
      // One that meets another storey from outside has got out too.
      problems: ({ rays }, level) =>
        rays
          .filter(({ eye, way, length }) => !length || !indoors(level, moved(eye, way, length - 1e-4)))
          .map(({ eye, way }) => `a ray from ${shown(eye)} along ${shown(way)} gets out`),
    },
  },
};
