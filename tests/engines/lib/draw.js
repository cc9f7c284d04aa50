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

/** Takes all the shots in one run of Godot, with one of its rendering methods. */
export function drawInGodot(project, method, shots) {
  const frames = String(1000 + 2 * shots.length);
  const script = ["--quit-after", frames, "--script", "picture.gd", "--", taskFile(project.folder, shots)];
  // The window shows nothing, and drawing a large one in software takes longer than the shots do.
  const log = project.onDisplay("--rendering-method", method, "--resolution", "64x64", "--disable-vsync", ...script);
  // Without Vulkan, Godot warns and goes on with OpenGL.
  if (log.some((line) => /switching to OpenGL/i.test(line)) || !shots.every(({ picture }) => existsSync(picture)))
    throw new Error([`Godot didn't draw with ${method}`, ...log].join("\n"));
  return shots;
}

function godot(levels, folder) {
  const project = importProject(folder);
  return ["forward_plus", "gl_compatibility"].flatMap((method) => {
    const shots = levels.map((level) => shot(level, `godot_${method}`, project.resource(modelPath(level))));
    return drawInGodot(project, method, shots);
  });
}

export const GODOT_METHODS = ["forward_plus", "mobile", "gl_compatibility"];

/** By the engine that the levels were built for. Each returns its shots: `{ renderer, level, picture }`. */
export const DRAW = { generic, blender, godot };
