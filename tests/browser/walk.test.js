// Walking: by the keys, and then the body alone over whole levels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, open } from "./lib/page.js";
import { Project } from "./lib/project.js";
import { openLevel, picture, position, share, walkUntilStopped } from "./lib/scene.js";

const ROOM = "map = { width = 10, depth = 10 }\nsplit.rooms = 1\n";

function built(project, name) {
  project.run(["build"]);
  return project.json(`out/${name}.meta.json`);
}

const assertNear = (seen, expected) => assert.ok(Math.abs(seen - expected) < 0.11, `${seen} is not ${expected}`);

test("walls stop the walker, who stays put through a change and starts again if the floor goes", async (t) => {
  const project = new Project(t, { "configs/a.toml": `${ROOM}[walls]\n[ceilings]` });
  const { spawn, rooms } = built(project, "a");
  const page = await openLevel(t, (await project.preview()).url, "Walk");
  assert.deepEqual(await position(page), spawn);
  assertNear((await walkUntilStopped(page, "w")).z, rooms[0].rect.z + 0.3);
  const corner = await walkUntilStopped(page, "d");
  assertNear(corner.x, rooms[0].rect.x + rooms[0].rect.width - 0.3);

  project.write("configs/a.toml", `${ROOM}walls.materials = ["blue"]\nmaterials.blue.color = "#00f"`);
  await eventually(async () => assert.ok(share(await picture(page), ([r, , b]) => b > r + 50) > 0.9));
  assert.deepEqual(await position(page), corner);
  project.write("configs/a.toml", `${ROOM.replace("10", "6")}[walls]`);
  const moved = built(project, "a").spawn;
  await eventually(async () => assert.deepEqual(await position(page), moved));
});

test("a double click on a floor walks from there, and with no walls its edge stops the walker", async (t) => {
  const project = new Project(t, { "configs/a.toml": ROOM });
  const { spawn, rooms } = built(project, "a");
  const page = await openLevel(t, (await project.preview()).url, "Orbit");
  const { width, height } = await page.locator("#scene").boundingBox();
  await page.locator("#scene").dblclick({ position: { x: width / 2 - 60, y: height / 2 } });
  await page.locator("#camera", { hasText: "room 0" }).waitFor();
  assert.ok((await position(page)).x < spawn.x - 0.5);
  await page.getByRole("button", { name: "Reset view" }).click();
  await eventually(async () => assert.deepEqual(await position(page), spawn));
  const end = await walkUntilStopped(page, "ArrowDown");
  assertNear(end.z, rooms[0].rect.z + rooms[0].rect.depth);
  assert.equal(end.y, 0);
});

/** Where the page's own body ends after each [from, to]. It runs, at a slow machine's four frames a second. */
async function runs(t, project, trips) {
  const page = await open(t, (await project.preview()).url);
  await page.locator(".card").waitFor();
  return page.evaluate(async (trips) => {
    const [{ Body }, { Model, vector }] = await Promise.all([
      import("page/view3d/body.js"),
      import("page/view3d/model.js"),
    ]);
    const body = new Body(await Model.load((await (await fetch("changes/0")).json()).specs[0].levels[0]));
    return trips.map(([from, to]) => {
      if (!body.place(vector(from))) throw new Error(`no ground at ${JSON.stringify(from)}`);
      for (let frame = 0; frame < 12; frame++) {
        body.move(vector(to).sub(body.feet).setY(0).multiplyScalar(4).clampLength(0, 8), 0.25);
      }
      return { ...body.feet };
    });
  }, trips);
}

const along = (from, way, metres) => ({ x: from.x + way.x * metres, y: from.y, z: from.z + way.z * metres });
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

for (const flags of ["export.engine = 'godot'", "export.collision = false", "map.cell_size = 0.5\nmap.width = 128"]) {
  test(`the body climbs and descends every flight and passes every door, with ${JSON.stringify(flags)}`, async (t) => {
    const spec = `${flags}\nsplit.rooms = 4\nwalls.door_height = 2.2\n[corridors]\n[ceilings]\n[storeys]\ncount = 3`;
    const project = new Project(t, { "configs/a.toml": spec });
    const { stairs, doors } = built(project, "a");
    const flights = stairs.map(({ bottom, top }) => {
      const way = { x: Math.sign(top.x - bottom.x), z: Math.sign(top.z - bottom.z) };
      return [along(bottom, way, -0.4), along(top, way, 0.4)];
    });
    const doorways = doors.map(({ position, forward }) =>
      [0.2, -0.1].map((side) => along(position, forward, side * 2)),
    );
    const trips = [...flights, ...doorways].flatMap((trip) => [trip, trip.toReversed()]);
    assert.equal(stairs.length, 2);
    for (const [index, end] of (await runs(t, project, trips)).entries()) {
      assert.ok(gap(end, trips[index][1]) < 0.05, JSON.stringify([trips[index], end]));
    }
  });
}

test("solid props stop the body, but not one in a doorway or one that isn't solid", async (t) => {
  const project = new Project(t, {
    "configs/a.toml": `
      map = { width = 24, depth = 12 }
      split.rooms = 2
      rooms.min_size = 9
      [corridors]
      [walls]
      [progression]
      [props]
      gate = { model = "../kit/configs/models/door.glb", place = "door", solid = true }
      chest = { model = "../kit/configs/models/chest.glb", place = "center", roles = "exit", solid = true }
      ghost = { model = "../kit/configs/models/chest.glb", place = "center", roles = "start" }`,
  });
  project.run(["init", "kit"]);
  const { props } = built(project, "a");
  const trips = props.map(({ position, forward }) => [along(position, forward, 1.5), along(position, forward, -0.8)]);
  const ends = await runs(t, project, trips);
  const passed = props.map(({ name }, index) => [name, gap(ends[index], trips[index][1]) < 0.05]);
  assert.deepEqual(passed.sort(), [
    ["chest", false],
    ["gate", true],
    ["gate", true],
    ["ghost", true],
  ]);
});
