// The cases, and the levels that the real binary builds from them.

import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { parse } from "smol-toml";
import { REPO, readJson, run, SUITE } from "./tools.js";

const filesEnding = (folder, end) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith(end))
    .sort();

/** Checks are chosen by the spec, never by the output: a level that lacks its walls must fail, not be passed over. */
function caseOf(root, file) {
  const [name, path] = [basename(file, ".toml"), join(root, file)];
  const spec = parse(readFileSync(path, "utf8"), { integersAsBigInt: "asNeeded" });
  return { name, folder: name.replace(/\W+/g, "_"), root, path, spec };
}

const casesIn = (root) => filesEnding(root, ".toml").map((file) => caseOf(root, file));
const configs = join(REPO, "configs");

export const CASES = [...casesIn(join(SUITE, "cases")), caseOf(configs, "showcase.toml")];
/** These name models that aren't ours to ship, under `$KITS`. */
export const KIT_CASES = casesIn(join(SUITE, "kits")).map((source) => ({ ...source, write: writeKitSpec }));
/** Levels that are built of a modular kit: ours, and those under `$KITS`. */
export const MODULAR_CASES = [
  caseOf(configs, "kit.toml"),
  ...casesIn(join(SUITE, "modular")).map((source) => ({ ...source, write: writeKitSpec })),
];
export const COLLISION_FILE = ["--set", "export.collision=file"];
/** Each shows something that docs/godot.md gives a cure for. */
export const PAGE_CASES = casesIn(join(SUITE, "page"));
export const DETOUR = caseOf(join(REPO, "tests", "cases"), "detour.toml");
export const CONFIGS = { name: "configs", folder: "configs", root: configs, path: configs, spec: {} };
/** Every level of the specs that `init` writes. */
export const STARTER = { name: "starter", folder: "starter", spec: {}, write: writeStarter };

/** A spec of `plugin/`, which extends one of those. */
export const starterCase = (name) => ({ name, folder: name, spec: {}, write: writeBesideStarter });
export const configCase = (name) => caseOf(configs, `${name}.toml`);

/** Writes a kit case's spec into `root`, pointing at the kits. */
function writeKitSpec(root, source) {
  const kits = process.env.UNDERCROFT_KITS;
  if (!kits || !existsSync(kits))
    throw new Error(
      `${kits ? `there is no folder ${kits}` : "UNDERCROFT_KITS is not set"}: ` +
        `set it as tests/engines/README.md says, or add --skip ${source.name}`,
    );
  const path = join(root, basename(source.path));
  const prefix = JSON.stringify(relative(root, kits).split(sep).join("/")).slice(1, -1);
  mkdirSync(root, { recursive: true });
  writeFileSync(
    path,
    readFileSync(source.path, "utf8").replaceAll("$KITS", () => prefix),
  );
  return { root, path };
}

function writeStarter(project) {
  run(process.env.UNDERCROFT, ["init", project, "--quiet"]);
  return { root: join(project, "configs"), path: join(project, "configs") };
}

function writeBesideStarter(project, { name }) {
  const { root } = writeStarter(project);
  cpSync(join(SUITE, "plugin", `${name}.toml`), join(root, `${name}.toml`));
  return { root, path: join(root, `${name}.toml`) };
}

export function build(source, flags, folder) {
  // Godot imports nothing from a folder whose name starts with a dot.
  const { root, path: specPath } = source.write?.(join(dirname(folder), ".specs", source.folder), source) ?? source;
  run(process.env.UNDERCROFT, ["build", specPath, "--root", root, "--out", folder, "--quiet", ...flags]);
  const [files, sidecars] = [filesEnding(folder, ""), filesEnding(folder, ".meta.json")];
  if (!sidecars.length) throw new Error("the build wrote no sidecar");
  return sidecars.map((sidecarFile) => {
    const sidecar = readJson(join(folder, sidecarFile));
    const modelFile = join(dirname(sidecarFile), sidecar.model);
    const title = [modelFile, ...flags].join(" ");
    const { name, spec } = source;
    return { case: name, spec, specPath, flags, title, folder, files, sidecarFile, modelFile, sidecar };
  });
}

/** Of what the build wrote, without what an importer has put beside it since. */
export function copy(level, folder) {
  const filter = (path) => path === level.folder || level.files.includes(relative(level.folder, path));
  cpSync(level.folder, folder, { recursive: true, filter });
  return { ...level, folder, original: level };
}

export const modelPath = (level) => join(level.folder, level.modelFile);
export const sidecarPath = (level) => join(level.folder, level.sidecarFile);
export const navmeshPath = (level) => sidecarPath(level).replace(/\.meta\.json$/, ".nav.glb");
export const collisionPath = (level) => sidecarPath(level).replace(/\.meta\.json$/, ".collision.glb");

/** For a check's `applies`: the spec has all of these tables. */
export function has(...tables) {
  return (spec) => tables.every((table) => spec[table]);
}

export const isLit = (spec) => Object.values(spec.props ?? {}).some((rule) => rule.light);

/** The props on doors and keys, which a game takes out of the way. */
export const removable = ({ sidecar, spec }) =>
  sidecar.props.filter(({ name }) => ["door", "lock", "key"].includes(spec.props[name].place));
