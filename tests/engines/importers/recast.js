// Recast, which Unity, Unreal and Godot bake with.

import { bake } from "../lib/bake.js";
import * as fault from "../lib/faults.js";
import { middle, readTriangles } from "../lib/gltf.js";
import { CASES, COLLISION_FILE, has, KIT_CASES, MODULAR_CASES, navmeshPath } from "../lib/levels.js";
import { distance, landmarks, point, shown } from "../lib/space.js";

export default {
  cases: [...CASES, ...KIT_CASES, ...MODULAR_CASES],
  builds: [["--engine", "generic"]],
  modularBuilds: [["--engine", "generic", ...COLLISION_FILE]],
  async observe(levels) {
    const seen = [];
    for (const level of levels) seen.push(await bake(level).catch((error) => error));
    return seen;
  },
  checks: {
    reach: {
      applies: has("corridors"),
      faults: [
        [fault.walledUpRoom, /no path to room_/],
        [fault.lowLintels, /no path to room_/],
        [fault.flippedFloor, /no path to room_1/],
        [fault.barrelsInDoorways, /no path to room_/, "furnished"],
        [fault.liddedShaft, /no path to room_/, "storeys"],
        [fault.noLastFlights, /no path to room_19/, "tower"],
        [fault.noRampInCollisionFile, /no path to room_/, "kit"],
      ],
      problems(baked, { sidecar }) {
        const spawn = point(sidecar.spawn);
        const rooms = sidecar.rooms.filter((room) => !baked.pathInto(spawn, room)).map((room) => room.node);
        const others = landmarks(sidecar).filter(({ at }) => !baked.path(spawn, at));
        return [...rooms, ...others.map(({ name }) => name)].map((name) => `there is no path to ${name}`);
      },
    },
    // A clear cell all round lets Recast reach both ends of a flight that faces the wrong way, but not in a line.
    climb: {
      applies: has("storeys"),
      faults: [[fault.turnedFlight, /stairs_0 doesn't lead/, "storeys"]],
      problems: (baked, { sidecar }) =>
        sidecar.stairs
          .filter((flight) => {
            const [bottom, top] = [point(flight.bottom), point(flight.top)];
            const corners = baked.path(bottom, top);
            const length = corners?.slice(1).reduce((sum, at, index) => sum + distance(at, corners[index]), 0);
            return !(length < 1.1 * distance(bottom, top));
          })
          .map(({ node }) => `${node} doesn't lead straight from its bottom to its top`),
    },
    // The exported navmesh offers no place that Recast can't get to.
    navmesh: {
      applies: has("navmesh"),
      faults: [[fault.shiftedNavmesh, /Recast can't get to/]],
      async problems(baked, level) {
        const triangles = await readTriangles(navmeshPath(level));
        if (!triangles.length) return ["the navmesh is empty"];
        const places = triangles.flatMap((corners) => [middle(corners), ...corners]);
        const astray = places.filter((at) => !baked.path(point(level.sidecar.spawn), at));
        return astray.map((at) => `Recast can't get to ${shown(at)}, on the navmesh`);
      },
    },
  },
};
