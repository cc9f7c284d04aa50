// Runs each command of another program that a message about art advises, and builds again. Needs npx and git-lfs.
// Usage: UNDERCROFT=target/debug/undercroft node --test tests/engines/advice.js

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { KHRMaterialsPBRSpecularGlossiness } from "@gltf-transform/extensions";
import { io } from "./lib/gltf.js";
import { REPO } from "./lib/tools.js";

const MODEL = join(REPO, "configs/models/chest.glb");

/** A folder with a spec that places `configs/box.glb`. */
function project(context) {
  const folder = mkdtempSync(join(tmpdir(), "undercroft-"));
  context.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "configs"));
  writeFileSync(join(folder, "configs/crypt.toml"), "props.box.model = 'box.glb'");
  return folder;
}

const build = (cwd) => spawnSync(resolve(process.env.UNDERCROFT), ["build"], { cwd, encoding: "utf8" });
const advisedIn = (cwd) =>
  build(cwd)
    .stderr.match(/help: .*`(.+)`/)[1]
    .split(" ");

function run(cwd, [program, ...words], variables = {}) {
  execFileSync(program, words, { cwd, env: { ...process.env, ...variables }, stdio: "pipe" });
}

function assertBuildsCleanly(folder) {
  const { status, stderr } = build(folder);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
}

test("specular-glossiness is converted", async (context) => {
  const [folder, model] = [project(context), await io.read(MODEL)];
  const extension = model.createExtension(KHRMaterialsPBRSpecularGlossiness).setRequired(true);
  for (const material of model.getRoot().listMaterials()) {
    material.setExtension(extension.extensionName, extension.createPBRSpecularGlossiness());
  }
  await io.write(join(folder, "configs/box.glb"), model);
  const command = advisedIn(folder).map((word) => word.replace(/^(OLD|NEW)\./, "configs/box."));
  run(folder, command, { npm_config_yes: "true" });
  assertBuildsCleanly(folder);
});

test("a Git LFS pointer is replaced by its file", (context) => {
  const origin = project(context);
  cpSync(MODEL, join(origin, "configs/box.glb"));
  const git = (cwd, words) => run(cwd, ["git", ...words], { GIT_LFS_SKIP_SMUDGE: "1" });
  for (const line of ["init", "lfs install --local", "lfs track *.glb", "add ."]) git(origin, line.split(" "));
  git(origin, "-c user.name=test -c user.email=test@example.invalid commit -m art".split(" "));
  const clone = join(origin, "clone");
  git(origin, ["clone", pathToFileURL(origin).href, clone]);
  git(clone, ["lfs", "install", "--local"]);
  run(clone, advisedIn(clone));
  assertBuildsCleanly(clone);
});
