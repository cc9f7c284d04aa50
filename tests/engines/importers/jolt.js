// Godot again, with its other physics engine.

import { CASES, KIT_CASES, MODULAR_CASES } from "../lib/levels.js";
import godot, { observe } from "./godot.js";

const { log, spawn, walk, walls, gates, solids, agent } = godot.checks;

export default {
  builds: godot.builds,
  modularBuilds: godot.modularBuilds,
  cases: [...CASES, ...KIT_CASES, ...MODULAR_CASES.filter(({ name }) => name === "kit")],
  observe: (levels, project) => observe(levels, project, "Jolt Physics"),
  checks: { log, spawn, walk, walls, gates, solids, agent },
};
