// Godot again, with its other physics engine.

import godot, { observe } from "./godot.js";

const { log, spawn, walk, walls, gates, solids, agent } = godot.checks;

export default {
  builds: godot.builds,
  observe: (levels, project) => observe(levels, project, "Jolt Physics"),
  checks: { log, spawn, walk, walls, gates, solids, agent },
};
