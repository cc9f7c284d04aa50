// The preview, as files are saved.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { eventually, open, shows } from "./lib/page.js";
import { Project } from "./lib/project.js";
import { openLevel } from "./lib/scene.js";

const drawsRooms = (page, plan, count) =>
  eventually(async () => assert.equal(await page.locator(`${plan} .rooms rect`).count(), count));

test("the page follows a spec and its base, and specs that come and go", async (t) => {
  const project = new Project(t, { "configs/a.toml": "extends = '_base.toml'", "configs/_base.toml": "" });
  const page = await open(t, (await project.preview()).url);
  await drawsRooms(page, ".card", 16);
  project.write("configs/_base.toml", "split.rooms = 5");
  await drawsRooms(page, ".card", 5);
  project.write("configs/new/b.toml", "pack.count = 3");
  await shows(page, ".card h3", ["a", "b_001", "b_002", "b_003"]);
  project.write("configs/new/b.toml", "pack.count = 2");
  rmSync(project.path("configs/a.toml"));
  await shows(page, ".card h3", ["b_001", "b_002"]);
});

test("an open plan keeps its zoom through a change", async (t) => {
  const project = new Project(t, { "configs/a.toml": "" });
  const page = await open(t, (await project.preview()).url);
  await page.locator(".card > a").click();
  await drawsRooms(page, "#plan", 16);
  const width = async () => (await page.locator("#plan > svg").boundingBox()).width;
  const fitted = await width();
  await page.getByLabel("Zoom in").click();
  const zoomed = await width();
  assert.ok(zoomed > 1.5 * fitted);
  project.write("configs/a.toml", "split.rooms = 9");
  await drawsRooms(page, "#plan", 9);
  assert.equal(await width(), zoomed);
});

test("an error shows as in the terminal, below the last good level, until it is mended", async (t) => {
  const project = new Project(t, { "configs/a.toml": "split.rooms = 7" });
  const page = await open(t, (await project.preview()).url);
  await page.locator(".card > a").click();
  // One that is found on loading, and one that only generating finds.
  for (const spec of ["[map]\nwidth = 40\ndepth = 40\n[split]\niterations = 6", "[require]\ntriangles.max = 1"]) {
    project.write("configs/a.toml", spec);
    await shows(page, "#problems pre:visible", [project.run(["build", "--dry-run"], 2).stderr.trimEnd()]);
    await shows(page, "#problems .bold.red >> nth=0", ["error"]);
    // A click fails on an element that another covers.
    await page.locator("#problems pre").click();
    await page.reload();
    await page.getByText("Showing the last good levels").waitFor();
    await drawsRooms(page, "#plan", 7);
  }
  project.write("configs/a.toml", "split.rooms = 8");
  await drawsRooms(page, "#plan", 8);
  await page.locator("#problems").waitFor({ state: "hidden" });
});

test("a spec that is bad from the start appears once it is mended", async (t) => {
  const project = new Project(t, { "configs/a.toml": "rooms =" });
  const page = await open(t, (await project.preview()).url);
  await page.locator("#problems").getByText("this isn't valid TOML").waitFor();
  await shows(page, "#empty:visible", ["No level to show."]);
  project.write("configs/a.toml", "");
  await drawsRooms(page, ".card", 16);
});

test("the page says when the server has gone, and takes up with the next", async (t) => {
  const project = new Project(t, { "configs/a.toml": "" });
  const { url, stop } = await project.preview();
  const page = await open(t, url);
  await drawsRooms(page, ".card", 16);
  await stop();
  await shows(page, ".link:visible", ["Disconnected"]);
  await drawsRooms(page, ".card", 16);
  await project.preview(["--port", new URL(url).port, "--set", "split.rooms=3"]);
  await drawsRooms(page, ".card", 3);
  await shows(page, ".link:visible", ["Live"]);
});

for (const [mode, picture] of Object.entries({ Plan: "#plan > svg", Orbit: "#scene" })) {
  test(`in ${mode} with the server gone, the next level is a steady message and not the last one`, async (t) => {
    const project = new Project(t, { "configs/a.toml": "pack.count = 2" });
    const { url, stop } = await project.preview();
    const page = await openLevel(t, url, "Orbit");
    await page.getByRole("link", { name: mode, exact: true }).click();
    await page.locator(picture).waitFor();
    await stop();
    await shows(page, "#level .link", ["Disconnected"]);
    await page.keyboard.press("]");
    await shows(page, "#name", ["a_002"]);
    await page.locator("#notice").getByText("Run `undercroft preview` again").waitFor();
    assert.ok(await page.locator(picture).isHidden());

    await page.$eval("#stage", (stage) => {
      globalThis.changes = 0;
      new MutationObserver(() => globalThis.changes++).observe(stage, {
        subtree: true,
        attributes: true,
        childList: true,
      });
    });
    for (let retry = 0; retry < 3; retry++) await page.waitForEvent("requestfailed");
    assert.equal(await page.evaluate(() => globalThis.changes), 0);

    await page.keyboard.press("[");
    await page.locator(picture).waitFor();
    await page.keyboard.press("]");
    await page.locator(picture).waitFor({ state: "hidden" });
    await project.preview(["--port", new URL(url).port]);
    await page.locator(picture).waitFor();
    await page.locator("#notice").waitFor({ state: "hidden" });
  });
}

test("a suspended server isn't live until it is resumed, and a quiet one is", async (t) => {
  const project = new Project(t, { "configs/a.toml": "pack.count = 2" });
  const { url, pid } = await project.preview();
  const page = await open(t, `${url}#level=configs/a.toml@1`);
  await drawsRooms(page, "#plan", 16);
  for (let beat = 0; beat < 3; beat++) await page.waitForResponse(/changes/);
  await shows(page, "#level .link", ["Live"]);
  process.kill(pid, "SIGSTOP");
  await page.keyboard.press("]");
  await shows(page, "#level .link", ["Not answering"]);
  await page.locator("#notice").getByText("resume it with `fg`").waitFor();
  await shows(page, "#plan svg", []);
  process.kill(pid, "SIGCONT");
  await shows(page, "#level .link", ["Live"]);
  await page.locator("#plan .rooms").waitFor();
});
