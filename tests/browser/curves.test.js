// Which levels the curves single out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, shows } from "./lib/page.js";
import { Project } from "./lib/project.js";

const ROOMS = "figure[aria-label=Rooms] figcaption";

async function curves(t, project) {
  const page = await open(t, `${project.report(["configs/depths.toml"])}#view=curves`);
  await page.locator(ROOMS).waitFor();
  return page;
}

function starter(t, edit) {
  const project = new Project(t);
  project.run(["init"]);
  project.write("configs/depths.toml", edit(String(project.read("configs/depths.toml"))));
  return project;
}

for (const level of [1, 2, 11, 12]) {
  test(`level ${level} of the starter pack is the outlier when it has 40 rooms, and no neighbour is`, async (t) => {
    const own = `[pack.level.${level}]\nsplit.rooms = 40\nmap = { width = 96, depth = 96 }\n`;
    const page = await curves(
      t,
      starter(t, (spec) => spec + own),
    );
    await shows(page, `${ROOMS} a`, [String(level)]);
    assert.deepEqual(new Set(await page.locator("figcaption a").allTextContents()), new Set([String(level)]));
  });
}

test("the starter pack has no outlier when its ramp ends at 12 of 200", async (t) => {
  const page = await curves(
    t,
    starter(t, (spec) => spec.replace("count = 12", "count = 200")),
  );
  // That doesn't follow the ramp, and one level does have a corridor of 11 m among those of 7.
  await shows(page, "figure:not([aria-label='Longest corridor']) figcaption a", []);
});

test("a ramp may be short or turn back, and a level is still judged on it", async (t) => {
  const spec = `
    split.rooms = 4
    [pack]
    count = 60
    at.3.split.rooms = 30
    at.20.split.rooms = 8
    at.21.split.rooms = 40
    at.24.split.rooms = 10
    level.22.split.rooms = 5`;
  await shows(await curves(t, new Project(t, { "configs/depths.toml": spec })), `${ROOMS} a`, ["22"]);
});

test("the worst outliers are named first, and the rest are a click away", async (t) => {
  const rooms = { 10: 30, 30: 34, 50: 44, 70: 32, 90: 40 };
  const own = Object.entries(rooms).map(([level, count]) => `level.${level}.split.rooms = ${count}`);
  const spec = `split.rooms = 6\n[pack]\ncount = 100\n${own.join("\n")}`;
  const page = await curves(t, new Project(t, { "configs/depths.toml": spec }));
  await shows(page, `${ROOMS} a`, ["50", "90", "30"]);
  await page.locator(ROOMS).getByRole("button", { name: "+2" }).press("Enter");
  await shows(page, `${ROOMS} a`, ["50", "90", "30", "70", "10"]);
  await page.locator(`${ROOMS} a`).last().click();
  await shows(page, "#name:visible", ["depths_010"]);
});
