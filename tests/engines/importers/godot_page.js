// The cures in docs/godot.md, run from the page's own text. A check's fault is the same level without its cure.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { drawInGodot, GODOT_METHODS } from "../lib/draw.js";
import * as fault from "../lib/faults.js";
import { CASES, modelPath, PAGE_CASES, sidecarPath } from "../lib/levels.js";
import { importProject } from "../lib/project.js";
import { docScript, readJson } from "../lib/tools.js";
import { blackRooms, blackShare, roomShots } from "../lib/views.js";

const SETTINGS = ["lights", "mipmaps", "lightmaps"];
/** The way that the sun shines: steeply, and along no wall. */
const SUN = [0.4, -1, 0.3];

const only = (wanted) => (_, name) => name === wanted;

function shotsOf(level, project, method) {
  const inRooms = (more) => roomShots(level, project, method).map((shot) => ({ ...shot, ...more }));
  if (level.checks.includes("sun")) return inRooms({ sun: SUN, keep_sun_out: !level.uncured });
  if (method !== "gl_compatibility") return [];
  if (level.checks.includes("lights")) return inRooms({});
  if (!level.checks.includes("from_above")) return [];
  const [shot] = inRooms({ keep_sun_out: true });
  const [x, y, z] = shot.target;
  return [{ ...shot, eye: [x, y + 3, z + 0.1] }];
}

/** What inspect.gd says of a level, when `godot` runs it. */
function inspect(level, project, godot) {
  const result = `${sidecarPath(level)}.seen`;
  const script = join(project.folder, "inspect.gd");
  const log = godot("--quit-after", "10", "--script", script, "--", project.resource(sidecarPath(level)), result);
  if (log.length) throw new Error(log.join("\n"));
  return readJson(result);
}

/** The level as an exported game finds it, for each way to export. */
function exported(level, project) {
  const selected = { export_filter: "resources", include_filter: level.uncured ? "" : "*.json" };
  return [{ export_filter: "all_resources", include_filter: "" }, selected].map((mode) => {
    const preset = { name: "game", platform: "Linux", exclude_filter: "", ...mode };
    const lines = [
      "[preset.0]",
      ...Object.entries(preset).map(([key, value]) => `${key}="${value}"`),
      `export_files=PackedStringArray("${project.resource(modelPath(level))}")`,
      "runnable=true",
      "[preset.0.options]",
      'binary_format/architecture="x86_64"',
    ];
    writeFileSync(join(project.folder, "export_presets.cfg"), `${lines.join("\n")}\n`);
    const pack = join(project.folder, `../${mode.export_filter}.pck`);
    project.headless("--export-pack", "game", pack);
    return { mode: mode.export_filter, ...inspect(level, project, (...args) => project.fromPack(pack, ...args)) };
  });
}

function observe(levels, folder) {
  // Settings hold for a whole project, and the broken levels have one of their own.
  const cures = levels.some((level) => level.uncured) ? [] : SETTINGS;
  const settings = cures.map((name) => docScript("godot.md", `project.godot: ${name}`)).join("");
  const project = importProject(folder, { settings });
  const shots = GODOT_METHODS.flatMap((method) => {
    const wanted = levels.flatMap((level) => shotsOf(level, project, method));
    return wanted.length ? drawInGodot(project, method, wanted) : [];
  });
  return levels.map((level) => {
    const wants = (...checks) => checks.some((check) => level.checks.includes(check));
    return {
      shots: shots.filter((shot) => shot.level === level),
      meshes: wants("mipmaps", "lightmaps") ? inspect(level, project, project.headless).meshes : [],
      games: wants("export") ? exported(level, project) : [],
    };
  });
}

/** A problem for each mesh that isn't `sound`. */
const meshProblems = (meshes, sound, problem) =>
  meshes.length ? meshes.filter((mesh) => !sound(mesh)).map(({ name }) => `${name} ${problem}`) : ["there is no mesh"];

export default {
  cases: [...PAGE_CASES, ...CASES.filter(({ name }) => name === "lit")],
  builds: [["--engine", "godot"]],
  observe,
  checks: {
    lights: {
      applies: only("many_lights"),
      faults: [[fault.noCure, /black in gl_compatibility/, "many_lights"]],
      problems: ({ shots }) => blackRooms(shots),
    },
    sun: {
      applies: only("sun"),
      faults: [[fault.noCure, /lit in forward_plus, mobile, gl_compatibility$/, "sun"]],
      problems({ shots }) {
        const sunlit = shots.filter((shot) => blackShare(shot) !== 1);
        if (!sunlit.length) return [];
        return [
          `sealed rooms are lit in ${[...new Set(sunlit.map((shot) => shot.renderer))].join(", ")}`,
          ...sunlit.map((shot) => `${shot.picture} is not all black`),
        ];
      },
    },
    // The cure for the sun must leave a camera above able to see in.
    from_above: {
      applies: only("lit"),
      faults: [[fault.twoSidedCeiling, /black/, "lit"]],
      problems: ({ shots }) => blackRooms(shots),
    },
    mipmaps: {
      applies: only("shared"),
      faults: [[fault.noCure, /floor lacks mipmaps/, "shared"]],
      problems: ({ meshes }) =>
        meshProblems(meshes, ({ mipmaps }) => mipmaps.length && mipmaps.every(Boolean), "lacks mipmaps"),
    },
    lightmaps: {
      applies: only("lit"),
      faults: [[fault.noCure, /floor takes no lightmap/, "lit"]],
      problems: ({ meshes }) => meshProblems(meshes, (mesh) => mesh.takes_lightmap, "takes no lightmap"),
    },
    export: {
      applies: only("shared"),
      faults: [[fault.noCure, /with resources, the game/, "shared"]],
      problems: ({ games }) =>
        games
          .filter(({ meshes }) => !meshes.length)
          .map(({ mode }) => `exported with ${mode}, the game can't load the level by its sidecar`),
    },
  },
};
