// Blender as a Python module. Each level is imported by the script in docs/blender.md.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fault from "../lib/faults.js";
import { sidecarPath } from "../lib/levels.js";
import { sceneChecks } from "../lib/scene.js";
import { distance, point, shown } from "../lib/space.js";
import { docScript, readJson, run, SUITE, tool } from "../lib/tools.js";

export default {
  builds: [["--engine", "blender"]],
  observe(levels, folder) {
    const [task, result] = [join(folder, "task.json"), join(folder, "seen.json")];
    writeFileSync(
      task,
      JSON.stringify({ script: docScript("blender.md", "load_level.py"), sidecars: levels.map(sidecarPath) }),
    );
    run(tool("blender"), [join(SUITE, "blender/observe.py"), task, result]);
    return readJson(result).map((seen) => (seen.error ? new Error(seen.error) : seen));
  },
  checks: {
    ...sceneChecks,
    collections: {
      faults: [[fault.strayFloor, /room_0_floor is in room_1/]],
      problems({ nodes, parents }, { sidecar }) {
        const homes = new Map(nodes.map(({ name, collections }) => [name, `${collections}`]));
        const inRoom = (entries) =>
          entries.filter(({ room }) => room >= 0).map(({ node, room }) => [node, `room_${room}`]);
        const wanted = [
          ...sidecar.rooms.flatMap(({ node }) => [node, `${node}_floor`].map((name) => [name, node])),
          ...sidecar.corridors.map(({ node, storey }) => [node, `storey_${storey}_ways`]),
          ...inRoom([...sidecar.doors, ...sidecar.keys, ...sidecar.props]),
        ];
        return [
          ...wanted
            .filter(([name, home]) => homes.get(name) !== home)
            .map(([name]) => `${name} is in ${homes.get(name)}`),
          ...sidecar.rooms
            .filter(({ node, storey }) => parents[node] !== `storey_${storey}`)
            .map(({ node }) => `${node} is in ${parents[node]}`),
        ];
      },
    },
    spawn: {
      faults: [
        [fault.noFloorAtSpawn, /no floor/],
        [fault.flippedFloorAtSpawn, /no floor/],
      ],
      problems({ player, ground }, { sidecar }) {
        if (distance(player, point(sidecar.spawn)) > 0.001) return [`the player is at ${shown(player)}`];
        return ground && distance(ground, player) < 0.001 ? [] : ["no floor faces up under the player"];
      },
    },
  },
};
