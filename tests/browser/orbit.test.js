// The 3D view from outside, judged by its pixels.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import { REPO } from "../engines/lib/tools.js";
import { eventually } from "./lib/page.js";
import { Project } from "./lib/project.js";
import { covered, difference, openLevel, picture, position, share } from "./lib/scene.js";

const model = (name) => readFileSync(join(REPO, `configs/models/${name}.glb`));
const TOWER = `
map = { width = 30, depth = 24 }
split.rooms = 3
[corridors]
[walls]
[ceilings]
[navmesh]
[storeys]
[props.barrel]
model = "../barrel.glb"
scale = 2
solid = true
light = { offset = [0, 2.5, 0] }
`;

/** A PNG of one pixel. */
function png(...color) {
  const number = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.from("00000001000000010802000000", "hex")),
    chunk("IDAT", deflateSync(Buffer.from([0, ...color]))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

const isBlue = ([r, , b]) => b > r + 50;
const looks = (page, holds) => eventually(async () => assert.ok(holds(await picture(page)), String(holds)));

test("a level is drawn, and the same in every engine, format and texture mode", async (t) => {
  const path = "configs/act 1/지하 #1 50%+.toml";
  const project = new Project(t, { [path]: TOWER, "configs/barrel.glb": model("barrel") });
  const page = await openLevel(t, (await project.preview()).url, "Orbit");
  const both = async () => {
    const plain = await picture(page);
    await page.getByLabel("Navmesh").check();
    const marked = await picture(page);
    await page.getByLabel("Navmesh").uncheck();
    return [plain, marked];
  };
  const expected = await both();
  assert.ok(covered(expected[0]) > 0.1 && new Set(expected[0].map(String)).size > 1000);
  assert.ok(share(expected[0], isBlue) === 0 && share(expected[1], isBlue) > 0.02);
  for (const [engine, format, textures] of [
    ["godot", "glb", "embed"],
    ["unity", "gltf", "shared"],
    ["blender", "glb", "shared"],
  ]) {
    const loaded = page.waitForRequest(/meta\.json/);
    project.write(path, `${TOWER}[export]\nengine = '${engine}'\nformat = '${format}'\ntextures = '${textures}'`);
    await loaded;
    await page.locator("#stage:not([aria-busy])").waitFor();
    for (const [index, seen] of (await both()).entries()) assert.ok(difference(seen, expected[index]) < 0.0005, engine);
  }
});

test("ceilings are hidden in orbit, and there on foot", async (t) => {
  const spec = `
    map = { width = 30, depth = 30 }
    split.rooms = 1
    ceilings.materials = ["blue"]
    materials.blue.color = "#00f"
    [walls]`;
  const page = await openLevel(t, (await new Project(t, { "configs/a.toml": spec }).preview()).url, "Walk");
  assert.ok(share(await picture(page), isBlue) > 0.2);
  await page.getByRole("link", { name: "Orbit" }).click();
  // Down to eye level, and in through the wall: from above, a ceiling shows only its back.
  await drag(page, [250, 380], [250, 110]);
  const { width, height, y } = await page.locator("#scene").boundingBox();
  await page.mouse.move(width / 2, y + height / 2);
  await page.mouse.wheel(0, -5000);
  await eventually(async () => assert.ok((await position(page)).z < 25));
  assert.ok((await position(page)).y < 3);
  const inside = await picture(page);
  assert.ok(covered(inside) > 0.3 && share(inside, isBlue) === 0);
});

test("a storey can be seen alone", async (t) => {
  const spec = "map = { width = 30, depth = 24 }\nsplit.rooms = 3\n[corridors]\n[walls]\n[storeys]";
  const page = await openLevel(t, (await new Project(t, { "configs/a.toml": spec }).preview()).url, "Orbit");
  const pictures = [];
  for (const label of ["Storey 0", "Storey 1", "All storeys"]) {
    await page.getByLabel("Storey").selectOption({ label });
    pictures.push(await picture(page));
  }
  const [lower, upper, all] = pictures.map(covered);
  assert.ok(lower > 0.05 && upper > 0.05 && all > Math.max(lower, upper), `${[lower, upper, all]}`);
  assert.ok(difference(pictures[0], pictures[1]) > 0.05);

  assert.ok(await page.getByLabel("Navmesh").isDisabled());
});

test("a storey alone has its own split lines", async (t) => {
  const spec = "map = { width = 30, depth = 24 }\nsplit.rooms = 3\nexport.split_lines = true\n[corridors]\n[storeys]\n";
  const project = new Project(t, { "configs/a.toml": spec });
  const page = await openLevel(t, (await project.preview()).url, "Orbit");
  const pictures = async () => {
    const all = [];
    for (const label of ["Storey 0", "Storey 1", "All storeys"]) {
      await page.getByLabel("Storey").selectOption({ label });
      all.push(await picture(page));
    }
    return all;
  };
  const lined = await pictures();
  const loaded = page.waitForRequest(/meta\.json/);
  project.write("configs/a.toml", spec.replace("true", "false"));
  await loaded;
  await page.locator("#stage:not([aria-busy])").waitFor();
  const [lower, upper, all] = (await pictures()).map((plain, view) =>
    plain.flatMap((pixel, index) => (difference([pixel], [lined[view][index]]) ? [index] : [])),
  );
  assert.ok(lower.length > 100 && upper.length > 100, `${lower.length} and ${upper.length} pixels`);
  // Lines of two storeys cross here and there, and no more.
  assert.ok(lower.filter((index) => upper.includes(index)).length < 0.1 * upper.length);
  assert.ok(all.length > upper.length);
});

test("markers and sizes are drawn in the plan's colours, and can be hidden", async (t) => {
  const room =
    "map = { width = 8, depth = 8 }\nsplit.rooms = 1\nrooms.materials = ['grey']\nmaterials.grey.color = '#888'";
  const project = new Project(t, { "configs/a.toml": room, "configs/key.glb": model("key") });
  const page = await openLevel(t, (await project.preview()).url, "Orbit");
  const [isTeal, isBrown] = [([r, g]) => g > r + 30, ([r, , b]) => r > b + 30];
  for (const [prop, isItsColor, least] of [
    ["", isTeal, 0.0005],
    ["solid = true", isBrown, 0.005],
    ["model = 'key.glb'\nscale = 3\nsize = [3, 3]", isTeal, 0.02],
  ]) {
    project.write("configs/a.toml", `${room}\n[props.thing]\nplace = 'center'\n${prop}`);
    await looks(page, (pixels) => share(pixels, isItsColor) > least);
  }
  await page.getByLabel("Markers").uncheck();
  await looks(page, (pixels) => share(pixels, isTeal) === 0);
});

test("a saved spec, texture or model shows, an error doesn't, and the camera stays", async (t) => {
  const spec = `
    map = { width = 12, depth = 12 }
    split.rooms = 1
    rooms.materials = ["moss"]
    materials.moss.texture = "moss.png"
    props.thing = { model = "thing.glb", place = "center", scale = 4 }`;
  const files = { "configs/a.toml": spec, "configs/moss.png": png(0, 200, 0), "configs/thing.glb": model("key") };
  const project = new Project(t, files);
  const page = await openLevel(t, (await project.preview()).url, "Orbit");
  const framed = await position(page);
  await drag(page, [200, 200], [260, 215]);
  await looks(page, (pixels) => share(pixels, ([r, g]) => g > r + 50) > 0.1);
  const turned = await position(page);
  assert.notDeepEqual(turned, framed);

  project.write("configs/moss.png", png(0, 0, 200));
  await looks(page, (pixels) => share(pixels, isBlue) > 0.1);
  for (const [path, content] of [
    ["configs/thing.glb", model("barrel")],
    ["configs/a.toml", spec.replace("width = 12", "width = 20")],
  ]) {
    const before = await picture(page);
    project.write(path, content);
    await looks(page, (pixels) => difference(pixels, before) > 0.02);
  }
  const good = await picture(page);
  project.write("configs/moss.png", "half a file");
  await page.locator("#problems", { hasText: "moss.png" }).waitFor();
  // The error takes a row from the stage, so the window grows by that.
  await page.keyboard.press("Escape");
  const [{ width, height }, row] = [page.viewportSize(), await page.locator("#problems").boundingBox()];
  await page.setViewportSize({ width, height: height + row.height });
  assert.equal(difference(await picture(page), good), 0);
  assert.deepEqual(await position(page), turned);
});

test("each of hundreds of lights shines", async (t) => {
  const spec = (light) => `
    map = { width = 96, depth = 96 }
    split.rooms = 256
    rooms.materials = ["white"]
    materials.white.color = "#888"
    props.lamp = { place = "center", elevation = 1.5, light = { color = "#00f", ${light} } }`;
  const project = new Project(t, { "configs/a.toml": spec("brightness = 0") });
  const page = await openLevel(t, (await project.preview()).url, "Orbit");
  await page.getByLabel("Markers").uncheck();
  const dark = await picture(page);
  assert.ok(covered(dark) > 0.1 && share(dark, isBlue) === 0);
  project.write("configs/a.toml", spec("range = 6"));
  // A pixel on a floor's edge is partly background.
  const grey = dark.reduce((most, [r]) => Math.max(most, r), 0);
  const isFloor = (_, index) => dark[index][0] > grey - 5;
  assert.ok(share(dark, isFloor) > 0.1);
  await looks(page, (pixels) => pixels.filter(isFloor).every(([r, , b]) => b > r + 15));
});

for (const [trouble, cdn] of Object.entries({
  "with no network": () => null,
  "when a file of three.js is not the pinned one": (file) => (/^class OrbitControls/m.test(file) ? `${file}\n` : file),
})) {
  test(`${trouble} the page says why there is no 3D, and shows the plan`, async (t) => {
    const { url } = await new Project(t, { "configs/a.toml": "" }).preview();
    const page = await openLevel(t, url, "Orbit", { cdn, expected: /ERR_INTERNET_DISCONNECTED|integrity/ });
    await page.getByText("3D needs three.js from cdn.jsdelivr.net").waitFor();
    await page.locator("#plan .rooms").waitFor();
    assert.ok(await page.locator("#scene").isHidden());
  });
}
