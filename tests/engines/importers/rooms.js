// Every room of the starter levels at eye level, in each of Godot's renderers with its default settings.

import { drawInGodot, GODOT_METHODS } from "../lib/draw.js";
import * as fault from "../lib/faults.js";
import { STARTER } from "../lib/levels.js";
import { importProject } from "../lib/project.js";
import { blackRooms, roomShots } from "../lib/views.js";

export default {
  cases: [STARTER],
  builds: [["--engine", "godot"]],
  observe(levels, folder) {
    const project = importProject(folder);
    const shots = GODOT_METHODS.flatMap((method) =>
      drawInGodot(
        project,
        method,
        levels.flatMap((level) => roomShots(level, project, method)),
      ),
    );
    return levels.map((level) => shots.filter((shot) => shot.level === level));
  },
  checks: {
    lit: {
      faults: [[fault.everyTorchLit, /black in gl_compatibility/, "starter"]],
      problems: blackRooms,
    },
  },
};
