// three-pathfinding, on the exported navmesh of rooms full of crates.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { detoursInRooms, pathfinder } from "../lib/detours.js";
import { readTriangles } from "../lib/gltf.js";
import { DETOUR, navmeshPath } from "../lib/levels.js";

/** The same level's navmesh, as the first release cut it. */
const slivers = (level) => copyFileSync(join(DETOUR.root, "detour_slivers.nav.glb"), navmeshPath(level));

export default {
  builds: [["--engine", "generic"]],
  cases: [DETOUR],
  observe: (levels) => Promise.all(levels.map(async (level) => pathfinder(await readTriangles(navmeshPath(level))))),
  checks: {
    straight: {
      faults: [[slivers, /1\.64 times/, "detour"]],
      problems(finder, { sidecar }) {
        const known = finder.detour([20.97, 0, 5.72], [17.17, 0, 1.59]);
        const all = detoursInRooms(finder, sidecar, 60);
        const long = all.filter((detour) => detour > 1.2).length;
        return [
          !(known < 1.05) && `a path is ${known?.toFixed(2)} times a clear straight line`,
          !(long <= 0.03 * all.length && all.length > 100) && `${long} of ${all.length} paths are a fifth too long`,
        ].filter(Boolean);
      },
    },
  },
};
