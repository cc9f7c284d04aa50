// One view of a level, drawn by each engine into a PNG beside the model.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { levelUrl, withBrowser } from "./browser.js";
import { modelPath } from "./levels.js";
import { importProject } from "./project.js";
import { run, SUITE, tool } from "./tools.js";

/** From head height at one end of the first room, along it. */
function shot(level, renderer, model) {
  const { rect, center } = level.sidecar.rooms[0];
  const eye = [center.x - (rect.width * level.sidecar.map.cell_size) / 2 + 1, 1.7, center.z + 0.5];
  const picture = join(level.folder, `${renderer}.png`);
  return { renderer, level, model, picture, eye, target: [center.x, 1.2, center.z], fov: 60, width: 480, height: 300 };
}

function taskFile(folder, shots) {
  const path = join(folder, "shots.task");
  writeFileSync(path, JSON.stringify(shots.map((shot) => ({ ...shot, level: undefined }))));
  return path;
}

function generic(levels, folder) {
  const shots = levels.map((level) => shot(level, "three", levelUrl(folder, modelPath(level))));
  return withBrowser(folder, async (page) => {
    for (const { level: _, ...shot } of shots) {
      const png = await page.evaluate(async (shot) => (await import("/browser/picture.js")).draw(shot), shot);
      writeFileSync(shot.picture, png, "base64");
    }
    return shots;
  });
}

function blender(levels, folder) {
  const shots = levels.map((level) => shot(level, "blender", modelPath(level)));
  run(tool("blender"), [join(SUITE, "blender/picture.py"), taskFile(folder, shots)]);
  return shots;
}

function godot(levels, folder) {
  const project = importProject(folder);
  return ["forward_plus", "gl_compatibility"].flatMap((method) => {
    const shots = levels.map((level) => shot(level, `godot_${method}`, project.resource(modelPath(level))));
    const script = ["--quit-after", "1000", "--script", "picture.gd", "--", taskFile(folder, shots)];
    const log = project.onDisplay("--rendering-method", method, ...script);
    // Without Vulkan, Godot warns and goes on with OpenGL.
    if (log.some((line) => /switching to OpenGL/i.test(line)) || !shots.every(({ picture }) => existsSync(picture)))
      throw new Error([`Godot didn't draw with ${method}`, ...log].join("\n"));
    return shots;
  });
}

/** By the engine that the levels were built for. Each returns its shots: `{ renderer, level, picture }`. */
export const DRAW = { generic, blender, godot };
