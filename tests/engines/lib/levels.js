// The cases, and the levels that the real binary builds from them.

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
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
export const KIT_CASES = casesIn(join(SUITE, "kits"));

/** A kit case whose spec is written into `root`, pointing at the folder `kits`. */
export function withKits(source, kits, root) {
  const path = join(root, basename(source.path));
  const prefix = JSON.stringify(relative(root, kits).split(sep).join("/")).slice(1, -1);
  mkdirSync(root, { recursive: true });
  writeFileSync(
    path,
    readFileSync(source.path, "utf8").replaceAll("$KITS", () => prefix),
  );
  return { ...source, root, path };
}

export const CONFIGS = { name: "configs", folder: "configs", root: configs, path: configs, spec: {} };

export function build(source, flags, folder) {
  run(process.env.UNDERCROFT, ["build", source.path, "--root", source.root, "--out", folder, "--quiet", ...flags]);
  const [files, sidecars] = [filesEnding(folder, ""), filesEnding(folder, ".meta.json")];
  if (!sidecars.length) throw new Error("the build wrote no sidecar");
  return sidecars.map((sidecarFile) => {
    const sidecar = readJson(join(folder, sidecarFile));
    const modelFile = join(dirname(sidecarFile), sidecar.model);
    const title = [modelFile, ...flags].join(" ");
    const { name, spec, path: specPath } = source;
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

/** For a check's `applies`: the spec has all of these tables. */
export function has(...tables) {
  return (spec) => tables.every((table) => spec[table]);
}

export const isLit = (spec) => Object.values(spec.props ?? {}).some((rule) => rule.light);

/** The props on doors and keys, which a game takes out of the way. */
export const removable = ({ sidecar, spec }) =>
  sidecar.props.filter(({ name }) => ["door", "lock", "key"].includes(spec.props[name].place));
