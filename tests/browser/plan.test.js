// The open plan: what can be read on it, and how it is moved.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, open, shows } from "./lib/page.js";
import { Project } from "./lib/project.js";

const TOWER = "map = { width = 40, depth = 36 }\nsplit.rooms = 4\n[corridors]\n[storeys]\ncount = 3\nstairs = 2\n";
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };

async function openPlan(t, spec, options) {
  const page = await open(t, `${new Project(t, { "configs/a.toml": spec }).report()}#level=configs/a.toml@1`, options);
  await page.locator("#plan > svg").waitFor();
  return page;
}

const boxes = (page, selector) =>
  page.$$eval(selector, (all) => all.map((one) => one.getBoundingClientRect().toJSON()));

test("no mark, solid prop, flight or other name lies on a name, and each flight has one", async (t) => {
  const count = 25;
  const roles =
    "[progression]\nlocks = 3\n[roles.treasure_vault]\ncount = [2, 3]\n[props.crate]\nplace = 'corner'\nsolid = true\ncount = [0, 2]\n[roles.WWM]\n[roles.'지하실']";
  const page = await openPlan(t, `${TOWER}${roles}\n[pack]\ncount = ${count}`);
  for (let level = 1; level <= count; level++) {
    await shows(page, "#place", [`${level} of ${count}`]);
    const names = await boxes(page, "#plan :is(.labels, .targets) text");
    const flights = await boxes(page, "#plan .stairs rect");
    const [marks, arrows] = [
      await boxes(page, "#plan :is(.marks, .props) > :not(text)"),
      await boxes(page, "#plan .stairs polygon"),
    ];
    assert.equal(await page.locator("#plan .targets text").count(), flights.length);
    // A line's box has space above and below its letters.
    const inked = names.map((box) => ({ ...box, top: box.top + box.height / 5, bottom: box.bottom - box.height / 5 }));
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    for (const name of inked) {
      assert.ok(![...marks, ...arrows, ...inked].some((other) => overlap(name, other)), `level ${level}`);
    }
    assert.equal(inked.filter((name) => flights.some((flight) => overlap(name, flight))).length, flights.length);
    await page.keyboard.press("]");
  }
});

test("storeys stand in the grid that fills the stage", async (t) => {
  const page = await openPlan(t, TOWER);
  for (const [width, height, columns] of [
    [1600, 600, 3],
    [1100, 900, 2],
    [780, 1400, 1],
  ]) {
    await page.setViewportSize({ width, height });
    await eventually(async () => {
      const [panels, [stage]] = [await boxes(page, "#plan > svg > g > rect"), await boxes(page, "#stage")];
      assert.equal(new Set(panels.map(({ x }) => x)).size, columns);
      assert.ok(panels.every(({ right, bottom }) => right <= stage.right && bottom <= stage.bottom));
      assert.ok(3 * panels[0].width * panels[0].height > 0.4 * stage.width * stage.height);
    });
  }
});

test("keys zoom and move the plan, and the arrows step through levels only while it is whole", async (t) => {
  const page = await openPlan(t, "pack.count = 2");
  const after = async (key) => {
    await page.keyboard.press(key);
    return page.locator("#plan > svg").boundingBox();
  };
  const whole = await after("0");
  const near = await after("+");
  assert.ok(near.width > 1.5 * whole.width);
  assert.ok((await after("ArrowRight")).x < near.x - 50);
  assert.ok((await after("ArrowUp")).y > near.y + 50);
  await shows(page, "#name", ["a_001"]);
  assert.deepEqual(await after("-"), whole);
  await page.keyboard.press("ArrowRight");
  await shows(page, "#name", ["a_002"]);
});

test("two fingers zoom the plan, and one moves it", async (t) => {
  const page = await openPlan(t, TOWER, PHONE);
  const session = await page.context().newCDPSession(page);
  const gesture = async (from, to) => {
    for (const [type, xs] of Object.entries({ touchStart: from, touchMove: to, touchEnd: [] })) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 300, id })) });
    }
  };
  const box = () => page.locator("#plan > svg").boundingBox();
  const whole = await box();
  await gesture([150, 210], [90, 270]);
  await eventually(async () => assert.ok(Math.abs((await box()).width / whole.width - 3) < 0.01));
  const near = await box();
  await gesture([200], [140]);
  await eventually(async () => assert.ok(Math.abs((await box()).x - near.x + 60) < 1));
});
