// The schemas, in a validator that shares nothing with the code that made them.

import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { parse } from "smol-toml";
import { REPO } from "../engines/lib/tools.js";
import { Project } from "./lib/project.js";

const schema = (project, kind) => JSON.parse(project.run(["schema", kind]).stdout);

/** A validator gives what is wrong, or nothing. Strict mode refuses a schema with a keyword or format it doesn't know. */
function validator(project, kind) {
  const ajv = new Ajv({ strict: true, allowUnionTypes: true });
  const validate = ajv.compile(schema(project, kind));
  return (data) => (validate(data) ? "" : ajv.errorsText(validate.errors));
}

/** A seed may be past what a double holds exactly, which a schema doesn't mind. */
const asJson = (toml) =>
  JSON.parse(
    JSON.stringify(parse(toml, { integersAsBigInt: true }), (_, value) =>
      typeof value === "bigint" ? Number(value) : value,
    ),
  );

const filesIn = (project, folder, ending) =>
  readdirSync(project.path(folder), { recursive: true })
    .filter((path) => path.endsWith(ending))
    .map((path) => join(folder, path));

/** Each key of a schema, at any depth, as [path, its schema]. */
function* keysOf(node, path = []) {
  for (const [name, key] of Object.entries(node.properties ?? {})) {
    yield [[...path, name], key];
    yield* keysOf(key, [...path, name]);
  }
  for (const option of node.anyOf ?? []) yield* keysOf(option, path);
  for (const inner of [node.additionalProperties, node.items]) if (inner) yield* keysOf(inner, [...path, "own"]);
}

for (const source of ["configs", "tests/engines/cases", "init"]) {
  test(`every spec of ${source} is valid, and so are its sidecars and its manifest`, (t) => {
    const project = new Project(t);
    if (source === "init") project.run(["init"]);
    else
      for (const folder of ["configs", source]) cpSync(join(REPO, folder), project.path(folder), { recursive: true });
    const folder = source === "init" ? "configs" : source;
    project.run(["build", folder]);
    for (const [kind, paths, read] of [
      ["spec", filesIn(project, folder, ".toml"), (path) => asJson(String(project.read(path)))],
      ["sidecar", filesIn(project, "out", ".meta.json"), (path) => project.json(path)],
      ["manifest", ["out/manifest.json"], (path) => project.json(path)],
    ]) {
      const faults = validator(project, kind);
      assert.notEqual(paths.length, 0);
      for (const path of paths) assert.equal(faults(read(path)), "", path);
    }
  });
}

test("the schema and the command refuse the same slips", (t) => {
  const project = new Project(t);
  const faults = validator(project, "spec");
  for (const spec of [
    "sede = 1",
    "seed = ''",
    "map.widht = 3",
    "map.width = 0",
    "map.width = 16385",
    "map.width = 40.5",
    "map.width = '64'",
    "walls = true",
    "split.ratio = [0.1, 0.2, 0.3]",
    "rooms.materials = []",
    "export.engine = 'unreal'",
    "materials.moss.color = 'green'",
    "props.torch.light.range = -1",
    "props.torch.place = 'ceiling'",
    "props.a.with = [1]",
    "require.height.min = 1",
    "pack.at.5.map.widht = 70",
    "pack.level.2.split.rooms = 0",
    "pack.level.last.seed = 1",
  ]) {
    project.write("configs/a.toml", spec);
    project.run(["build", "--dry-run"], 2);
    assert.notEqual(faults(parse(spec)), "", spec);
  }
});

test("a damaged sidecar or manifest is not valid", (t) => {
  const project = new Project(t, { "configs/a.toml": "[corridors]" });
  project.run(["build"]);
  const damages = {
    sidecar: [
      (sidecar) => delete sidecar.spawn,
      (sidecar) => Object.assign(sidecar, { seed: 42 }),
      (sidecar) => Object.assign(sidecar.rooms[3].rect, { x: 1.5 }),
      (sidecar) => Object.assign(sidecar.doors[0], { key: null }),
      (sidecar) => Object.assign(sidecar.metrics, { rooms: -1 }),
    ],
    manifest: [
      (manifest) => delete manifest.levels[0].model,
      (manifest) => Object.assign(manifest, { format_version: 2 }),
      (manifest) => Object.assign(manifest.levels[0].files[0], { blake3: "abc" }),
    ],
  };
  for (const [kind, path] of Object.entries({ sidecar: "out/a.meta.json", manifest: "out/manifest.json" })) {
    const faults = validator(project, kind);
    for (const damage of damages[kind]) {
      const data = project.json(path);
      damage(data);
      assert.notEqual(faults(data), "", String(damage));
    }
  }
});

test("each key of a spec has a description, each number a range, and nothing is null", (t) => {
  const whole = schema(new Project(t), "spec");
  const keys = [...keysOf(whole)];
  assert.ok(keys.length > 80);
  for (const [path, key] of keys) {
    assert.ok(key.description, path.join("."));
    const numbers = [key, ...(key.anyOf ?? [])].filter(({ type }) => type === "integer" || type === "number");
    for (const number of numbers) assert.ok(number.minimum < number.maximum, path.join("."));
  }
  assert.doesNotMatch(JSON.stringify(whole), /null/);
});

test("writing out every default of the schema changes no level", (t) => {
  const tables = "corridors={}\nwalls={}\nceilings={}\nnavmesh={}\nstoreys={}\nprogression={}\npack={}\n";
  const project = new Project(t, {
    "configs/a.toml": `${tables}materials.own={}\nprops.own.light={}\ntemplates.own.plan="."`,
  });
  // A flag can't reach into a list, and a legend's keys are single characters.
  const isInList = (path) => path.slice(0, -1).some((key) => key === "with" || key === "legend");
  const defaults = [...keysOf(schema(project, "spec"))].filter(([path, key]) => "default" in key && !isInList(path));
  assert.ok(defaults.length > 40);
  const flags = defaults.map(([path, key]) => `--set=${path.join(".")}=${JSON.stringify(key.default)}`);
  project.run(["build"]);
  project.run(["build", "--check", ...flags]);
});
