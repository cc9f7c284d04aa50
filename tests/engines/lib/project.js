// A Godot project round a folder of levels.

import { appendFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { docScript, run, SUITE, tool } from "./tools.js";

const DOC_SCRIPTS = ["level_loader.gd", "chaser.gd", "level_props.gd", "level_light.gd", "level_clips.gd"];
/** About the machine, not the level: Jolt says this when its threads are kept waiting. */
const NOISE = /job system exceeded the maximum number of jobs/;
/**
 * Until Forward+ has compiled a material's own shader it draws with a general one. In software the two round depths
 * differently, so that a depth pre-pass leaves black bands. It only saves work, and changes no lighting.
 */
const NO_PREPASS = "[rendering]\ndriver/depth_prepass/enable=false\n";

const complaints = (log) => log.split("\n").filter((line) => /\b(ERROR|WARNING)\b/.test(line) && !NOISE.test(line));

/** Ways to run Godot on a project. It exits 0 whatever happens, so each returns the complaints in its log. */
function godotIn(folder) {
  const program = tool("godot");
  // Keeps the editor's settings out of the user's own. All the projects share its cache of shaders.
  const home = join(folder, "../../.home");
  const env = { XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home, GODOT_SILENCE_ROOT_WARNING: "1" };
  mkdirSync(home, { recursive: true });
  const headless = (...args) => complaints(run(program, ["--headless", "--path", folder, ...args], env));
  const onDisplay = (...args) =>
    complaints(run(tool("xvfb"), ["-a", program, "--audio-driver", "Dummy", "--path", folder, ...args], env));
  // With no `--path`, nothing is found that isn't in the pack.
  const fromPack = (pack, ...args) => complaints(run(program, ["--headless", "--main-pack", pack, ...args], env));
  const resource = (path) => `res://${relative(folder, path).split(sep).join("/")}`;
  return { folder, headless, onDisplay, fromPack, resource };
}

/** Has the editor import the folder, with `settings` as more of project.godot. */
export function importProject(folder, { physics = "GodotPhysics3D", settings = "" } = {}) {
  cpSync(join(SUITE, "godot"), folder, { recursive: true });
  writeFileSync(
    join(folder, "project.godot"),
    `config_version=5\n[physics]\n3d/physics_engine="${physics}"\n${NO_PREPASS}${settings}`,
  );
  for (const name of DOC_SCRIPTS) writeFileSync(join(folder, name), docScript("godot.md", name));
  const project = godotIn(folder);
  return { ...project, importLog: project.headless("--import") };
}

/** The game that `undercroft plugin godot` writes, round a level's output folder. No editor has seen it. */
export function gameProject(level) {
  const folder = `${level.folder}.game`;
  cpSync(level.folder, join(folder, "out"), { recursive: true });
  run(process.env.UNDERCROFT, ["plugin", "godot", folder, "--quiet"]);
  cpSync(join(SUITE, "plugin"), folder, { recursive: true, filter: (path) => !path.endsWith(".toml") });
  cpSync(join(SUITE, "godot/stage.gd"), join(folder, "stage.gd"));
  appendFileSync(join(folder, "project.godot"), `\n${NO_PREPASS}`);
  if (level.addonFault) {
    const [file, right, wrong] = level.addonFault;
    const path = join(folder, "addons/undercroft", file);
    const text = readFileSync(path, "utf8");
    if (!text.includes(right)) throw new Error(`${file} has no ${right} to break`);
    writeFileSync(path, text.replaceAll(right, wrong));
  }
  return godotIn(folder);
}
