// The suite's own verdict: a case that didn't run fails it, unless a flag left that case out.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { SUITE } from "./lib/tools.js";

/** Runs the quickest importer on a small case and `args`, with no kits unless `kits` names a folder. */
function suite(t, args, kits = "") {
  const out = mkdtempSync(join(tmpdir(), "undercroft-"));
  t.after(() => rmSync(out, { recursive: true }));
  const all = ["recast", "--no-faults", "--out", out, "--case", "tight", ...args];
  return spawnSync(join(SUITE, "run"), all, { encoding: "utf8", env: { ...process.env, UNDERCROFT_KITS: kits } });
}

test("a kit case fails without its kit, and the advised flag leaves it out", (t) => {
  for (const kits of ["", "no such folder"]) {
    const { status, stdout } = suite(t, ["--case", "kenney"], kits);
    assert.equal(status, 1);
    assert.match(stdout, /FAIL recast: build kenney.*\n.*add --skip kenney/);
  }
  const { status, stdout } = suite(t, ["--case", "kenney", "--skip", "kenney"]);
  assert.equal(status, 0);
  assert.match(stdout, /[1-9]\d* passed, 0 failed, left out: kenney/);
});

test("a case that no check ran on fails", (t) => {
  const { status, stdout } = suite(t, ["--case", "starter"]);
  assert.equal(status, 1);
  assert.match(stdout, /FAIL the case starter\n.*no check ran on it/);
});
