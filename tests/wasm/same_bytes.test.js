// The library, built for wasm32, beside the binary. tests/wasm/run builds both and says where they are.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

const binary = path.resolve(process.env.UNDERCROFT);
const library = new WebAssembly.Module(fs.readFileSync(process.env.UNDERCROFT_WASM));
const project = fs.mkdtempSync(path.join(os.tmpdir(), "undercroft-wasm-"));
const configs = path.join(project, "configs");
fs.cpSync("configs", configs, { recursive: true });
fs.copyFileSync("src/assets/textures/brick.png", path.join(configs, "moss.png"));
fs.copyFileSync("docs/images/walled.jpg", path.join(configs, "photo.jpg"));
fs.cpSync("tests/engines/cases/art", path.join(configs, "art"), { recursive: true });
after(() => fs.rmSync(project, { recursive: true }));

function filesIn(folder) {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [];
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return new Map(files.map((name) => [name, fs.readFileSync(path.join(folder, name))]));
}

function byBinary(spec) {
  const out = fs.mkdtempSync(path.join(project, "out-"));
  const run = spawnSync(binary, ["build", spec, "--out", out, "--message-format=json"], { cwd: project });
  const messages = String(run.stdout).trim().split("\n").map(JSON.parse);
  const files = filesIn(out);
  files.delete("manifest.json");
  return { files, diagnostics: messages.flatMap((message) => message.rendered ?? []) };
}

function byWasm(spec) {
  const [files, diagnostics] = [new Map(), []];
  const view = (start, length) => Buffer.from(wasm.memory.buffer, start >>> 0, length);
  function receive(nameStart, nameLength, start, length) {
    const [name, bytes] = [String(view(nameStart, nameLength)), Buffer.from(view(start, length))];
    if (name === "panic") assert.fail(String(bytes));
    else if (name === "diagnostic") diagnostics.push(String(bytes));
    else files.set(name, bytes);
  }
  const wasm = new WebAssembly.Instance(library, { host: { receive } }).exports;
  const send = (bytes) => bytes.copy(view(wasm.inbox(bytes.length), bytes.length));
  for (const [name, bytes] of filesIn(configs)) {
    const filePath = Buffer.from(`configs/${name}`);
    send(Buffer.concat([filePath, bytes]));
    wasm.add_file(filePath.length);
  }
  send(Buffer.from(spec));
  wasm.build();
  return { files, diagnostics };
}

/** Gives what both made of the spec. */
function compare(name) {
  const [native, wasm] = [byBinary(`configs/${name}`), byWasm(`configs/${name}`)];
  assert.deepEqual(wasm.diagnostics, native.diagnostics);
  assert.deepEqual([...wasm.files.keys()].sort(), [...native.files.keys()].sort());
  for (const [file, bytes] of native.files) assert.ok(bytes.equals(wasm.files.get(file)), `${file} differs`);
  return native;
}

function compareText(spec) {
  fs.writeFileSync(path.join(configs, "case.toml"), spec);
  return compare("case.toml");
}

function assertBuilt({ files, diagnostics }) {
  assert.ok(files.size >= 2, diagnostics.join("\n"));
}

/** One line for each of `count` numbers. */
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

/** A spec that places a model of one triangle, with `changes` to its JSON, and to the rule. */
function withModel(changes, rule = "") {
  const bytes = Buffer.from(new Float32Array([0, 0, 0, 0.1, 0, 0.1, 0, 0.1, 0]).buffer);
  const model = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors: [positions],
    ...changes,
  };
  fs.writeFileSync(path.join(configs, "case.gltf"), JSON.stringify(model));
  return `[props.thing]\nmodel = 'case.gltf'\n${rule}`;
}
const positions = { bufferView: 0, componentType: 5126, type: "VEC3", count: 3, min: [0, 0, 0], max: [0.1, 0.1, 0.1] };
const indices = (count) => ({ componentType: 5121, type: "SCALAR", count, sparse });
const sparse = { count: 1, indices: { bufferView: 0, componentType: 5121 }, values: { bufferView: 0 } };
const indexed = [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }];
const manyNodes = (count, node) => ({
  scenes: [{ nodes: [...Array(count).keys()] }],
  nodes: Array.from({ length: count }, (_, index) => node(index)),
});

const examples = fs.readdirSync(configs).filter((name) => /^[^_].*\.toml$/.test(name));
test("configs/ has specs", () => assert.ok(examples.includes("showcase.toml")));
for (const name of examples) test(`configs/${name}`, () => assertBuilt(compare(name)));

const built = {
  "images from files": `rooms.materials = ['moss', 'photo']
    materials = { moss.texture = 'moss.png', photo.texture = 'photo.jpg' }
    export = { textures = 'shared', format = 'gltf' }`,
  "role counts whose sum is past 32 bits": `split.rooms = 12\n[corridors]\n[progression]
    ${lines(5, (n) => `[roles.r${n}]\ncount = [0, 1_000_000_000]\nplace = 'before_exit'`)}`,
  "a pasted seed whose attempt is past 32 bits": "seed = '1#5000000000'\nsalt = 'a'",
};
for (const [size, engine] of [
  [1.1, "godot"],
  [1.3333333333333333, "unity"],
  [Math.E, "blender"],
]) {
  built[`cells of ${size} m`] = `extends = 'showcase.toml'
    map.cell_size = ${size}
    retry = true
    export = { engine = '${engine}', plan = true }`;
}
for (const size of [0.001, 0.37, 999.9]) built[`bare cells of ${size} m`] = `map.cell_size = ${size}\n[corridors]`;
for (const name of ["draco.glb", "meshopt.glb", "meshopt_khr.glb", "quantized.glb"]) {
  built[name] = `props.thing.model = 'art/${name}'`;
}
for (const name of ["etc1s.ktx2", "uastc.ktx2", "lossless.webp", "lossy.webp"]) {
  built[name] = `rooms.materials = ['moss']\nmaterials.moss.texture = 'art/${name}'`;
}
for (const [name, spec] of Object.entries(built)) test(name, () => assertBuilt(compareText(spec)));

// Each asks for a sum or a product that is past 32 bits, or for as much as its keys allow.
const largeMap = "map.width = 16384\nmap.depth = 16384";
const fiftyRooms = "map = { width = 400, depth = 400 }\nsplit.rooms = 50";
const refused = {
  "attempts × 65,536 rooms": () => `${largeMap}\nsplit.rooms = 65536\nattempts = 100_000_000`,
  "limit of 65,536 rooms": () => `${largeMap}\nsplit.rooms = 65536\nstoreys.count = 64\n[corridors]`,
  "5,000,000,000 are asked for": () => lines(5, (n) => `roles.r${n}.count = 1_000_000_000`),
  "can't hold 1,000,000,000 locks": () => "progression.locks = 1_000_000_000\n[corridors]",
  "whole number of levels": () => "pack.count = 4_294_967_297",
  "can't have a table": () => "[pack]\ncount = 2\n[pack.level.4294967297]",
  "[props.dust] takes the level past": () =>
    `${largeMap}\nmap.cell_size = 1000\n[walls]\nthickness = 100\n[props.dust]\nplace = 'wall'\nspacing = 0.001`,
  "[props.bell] takes the level past": () => "props.bell.count = 1_000_000",
  "runs past the end": () => withModel({ accessors: [{ ...positions, count: 2 ** 32 / 4 + 3 }] }),
  "unpacked, it is past": () => withModel({ meshes: indexed, accessors: [positions, indices(2 ** 30 + 2)] }),
  "100,000,000 vertices": () =>
    withModel({ ...manyNodes(15_000, () => ({ mesh: 0 })), meshes: indexed, accessors: [positions, indices(300_000)] }),
  "1,000,000 nodes": () =>
    withModel({
      nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } } }],
      extensionsRequired: ["EXT_mesh_gpu_instancing"],
      extensionsUsed: ["EXT_mesh_gpu_instancing"],
      accessors: [positions, { ...positions, count: 2 ** 32 - 1 }],
    }),
  4294967296: () =>
    withModel({
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
      materials: [{ extensions: { KHR_materials_sheen: { sheenColorTexture: { index: 2 ** 32 } } } }],
      textures: [{ source: 0 }],
      images: [{ uri: "moss.png" }],
    }),
  "10,500,000 nodes": () =>
    `${fiftyRooms}\n${withModel(
      manyNodes(2100, () => ({ mesh: 0 })),
      "count = 100",
    )}`,
  "sidecar would be past": () => `${fiftyRooms}\n[props.note]\ncount = 100\nextras.text = '${"x".repeat(900_000)}'`,
  "model would be past": () =>
    `${fiftyRooms}\n${withModel({ nodes: [{ mesh: 0, extras: { text: "x".repeat(900_000) } }] }, "count = 100")}`,
};
for (const [phrase, spec] of Object.entries(refused)) {
  test(`refused: ${phrase}`, () => {
    const error = compareText(spec()).diagnostics.at(-1) ?? "";
    assert.ok(error.startsWith("error") && error.includes(phrase), error.slice(0, 1000));
  });
}
