// Walking: by the keys, and then the body alone over whole levels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { along, gap, runs } from "./lib/body.js";
import { eventually, shows } from "./lib/page.js";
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

test("a solid marker and a size stop the body where an engine's collider would", async (t) => {
  const model = "model = '../kit/configs/models/chest.glb'";
  for (const [prop, halfDepth] of [
    ["", 0.5],
    ["size = [1, 3]\nrotation = 30", 1.5],
    [`${model}\nsize = [3, 3]`, 1.5],
    [`${model}\nscale = 3\nsize = [0.4, 0.4]`, 0.2],
  ]) {
    const project = new Project(t, {
      "configs/a.toml": `${ROOM}rooms.min_size = 8\n[props.a]\nplace = 'center'\nsolid = true\n${prop}`,
    });
    project.run(["init", "kit"]);
    const [{ position, forward }] = built(project, "a").props;
    const [stopped, freed] = await runs(t, project, [[along(position, forward, 2.5), position], [position]]);
    assertNear(gap(stopped, position), halfDepth + 0.3);
    assert.ok(gap(freed, position) > 0.45 && Math.abs(freed.y) < 1e-6, JSON.stringify(freed));
  }
});

const TOWER = "map = { width = 20, depth = 16 }\nsplit.rooms = 1\n[corridors]\n[storeys]\n";
const isIn = ({ x, z, width, depth }, at) => at.x > x && at.x < x + width && at.z > z && at.z < z + depth;

test("a body that is put inside a flight stands on free floor", async (t) => {
  const project = new Project(t, { "configs/a.toml": `${TOWER}[walls]\n[ceilings]` });
  const [{ bottom, top, rect }] = built(project, "a").stairs;
  const inside = [0.3, 0.5, 0.7, 0.95].map((share) =>
    along(bottom, { x: top.x - bottom.x, z: top.z - bottom.z }, share),
  );
  const places = await runs(
    t,
    project,
    inside.map((from) => [from]),
  );
  for (const [index, place] of places.entries()) {
    const isOnLowStep = place.y > 0 && place.y <= 0.4;
    assert.ok(isOnLowStep || (place.y === 0 && !isIn(rect, place)), JSON.stringify(place));
    assert.ok(gap(place, inside[index]) < 2);
  }
});

/** The pixel of the canvas at which an orbit that hasn't been moved shows `point`. */
const pixelOf = (page, point, bounds) =>
  page.$eval(
    "#scene",
    async ({ clientWidth, clientHeight }, [point, { min, max }]) => {
      const [{ Orbit }, { Box3, Vector3 }] = await Promise.all([import("page/view3d/orbit.js"), import("three")]);
      const orbit = new Orbit(document.createElement("canvas"), () => {});
      orbit.camera.aspect = clientWidth / clientHeight;
      orbit.frame(new Box3(new Vector3().copy(min), new Vector3().copy(max)));
      orbit.camera.updateProjectionMatrix();
      orbit.camera.updateMatrixWorld();
      const { x, y } = new Vector3().copy(point).project(orbit.camera);
      return { x: ((1 + x) * clientWidth) / 2, y: ((1 - y) * clientHeight) / 2 };
    },
    [point, bounds],
  );

test("a double click on a flight's side walks from the floor beside it", async (t) => {
  // Too shallow for a flight that runs north, so one side faces the camera in the south.
  const spec = `rooms.min_size = 6\n${TOWER.replace("depth = 16", "depth = 8")}`;
  const project = new Project(t, { "configs/a.toml": spec });
  const { stairs, bounds } = built(project, "a");
  const [{ bottom, top, rect }] = stairs;
  const page = await openLevel(t, (await project.preview()).url, "Orbit");
  await page.getByLabel("Storey").selectOption({ label: "Storey 0" });
  assert.equal(top.z, bottom.z);
  const point = { x: 0.2 * bottom.x + 0.8 * top.x, y: 1.5, z: rect.z + rect.depth };
  await page.locator("#scene").dblclick({ position: await pixelOf(page, point, bounds) });
  await page.locator("#camera", { hasText: "room 0" }).waitFor();
  const feet = await position(page);
  assert.ok(feet.y === 0 && !isIn(rect, feet) && gap(feet, { ...point, y: 0 }) < 1, JSON.stringify([feet, point]));
});

test("the walker stays in its room when the storeys' height or the cells' size changes", async (t) => {
  const project = new Project(t, { "configs/a.toml": TOWER });
  const { rooms, bounds, stairs } = built(project, "a");
  const page = await openLevel(t, (await project.preview()).url, "Orbit");
  const corner = { x: rooms[1].rect.x + 0.5, y: 4, z: rooms[1].rect.z + rooms[1].rect.depth - 0.5 };
  assert.ok(!isIn(stairs[0].rect, corner));
  await page.locator("#scene").dblclick({ position: await pixelOf(page, corner, bounds) });
  await page.locator("#minimap figcaption", { hasText: "Storey 1" }).waitFor();
  for (const [cell, height] of [
    [1, 5],
    [1, 3],
    [2, 3.5],
  ]) {
    const spec = `${TOWER.replace("depth = 16", `depth = 16, cell_size = ${cell}`)}height = ${height}`;
    project.write("configs/a.toml", spec);
    await eventually(async () => assert.equal((await position(page)).y, height));
    await page.locator("#camera", { hasText: "room 1" }).waitFor();
  }
});

test("the small plan shows the walker's place, heading and storey, and a locked door says where its key is", async (t) => {
  const project = new Project(t, {
    "configs/a.toml":
      "map = { width = 100, depth = 14 }\nsplit.rooms = 4\n[corridors]\n[walls]\n[progression]\nlocks = 1",
  });
  const { doors, keys, bounds, main_path } = built(project, "a");
  const page = await openLevel(t, (await project.preview()).url, "Orbit", { viewport: { width: 1000, height: 500 } });
  const door = doors.find(({ key }) => key === 0);
  const before = along(door.position, door.forward, 2.5);
  await page.locator("#scene").dblclick({ position: await pixelOf(page, before, bounds) });
  await shows(page, "#door-hint:visible", [`Locked: key 0 is in room ${keys[0].room}. Here you can walk through.`]);
  assert.equal(await page.locator("#minimap .path polyline").count(), main_path.length);

  /** In cells, by the small plan's own frame. */
  const marked = () =>
    page.$eval("#walker", (walker) => {
      const { x, y, width, height } = walker.getBoundingClientRect();
      const toCells = document.querySelector("#minimap svg").getScreenCTM().inverse();
      const at = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toCells);
      return { x: at.x, y: 0, z: at.y };
    });
  assert.ok(gap(await marked(), await position(page)) < 0.3);
  const end = await walkUntilStopped(page, "w");
  assert.ok(gap(end, before) > 1 && gap(await marked(), end) < 0.3);

  // A drag of 561 pixels is a quarter turn.
  await page.getByRole("button", { name: "Reset view" }).click();
  const facing = async () => (await page.locator("#minimap figcaption").textContent()).replace("Facing ", "");
  await eventually(async () => assert.match(await facing(), /^(east|west)$/));
  const expected = { east: "south", west: "north" }[await facing()];
  await page.mouse.move(50, 250);
  await page.mouse.down();
  await page.mouse.move(611, 250);
  await page.mouse.up();
  await shows(page, "#minimap figcaption", [`Facing ${expected}`]);
});
