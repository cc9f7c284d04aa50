// Levels with shapes, caves, heights, vaults and trim.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inOutline, toOutline } from "../engines/lib/outlines.js";
import { along, gap, runs } from "./lib/body.js";
import { open } from "./lib/page.js";
import { Project } from "./lib/project.js";
import { covered, difference, openLevel, picture, share } from "./lib/scene.js";

const TOWER = `
  map = { width = 36, depth = 30 }
  split.rooms = 4
  storeys = { count = 2, height = 5 }
  rooms.height = [2.6, 4.8]
  rooms.min_size = 9
  walls = { door_height = 2.2, trim = "marble" }
  ceilings.forms = ["beams", "vault"]`;
const SPECS = {
  "built shapes": `${TOWER}\nrooms.shapes = ["l", "t", "cross", "octagon", "round", "ring", "hall"]\n[corridors]`,
  caves: `${TOWER}\nrooms.shapes = "cave"\ncorridors.shapes = "tunnel"`,
};

function built(t, spec) {
  const project = new Project(t, { "configs/a.toml": spec });
  project.run(["build"]);
  return { project, ...project.json("out/a.meta.json") };
}

for (const [name, spec] of Object.entries(SPECS)) {
  test(`among ${name}, the body passes every door and flight, and no wall or pillar`, async (t) => {
    const { project, rooms, corridors, doors, stairs } = built(t, spec);
    const ways = [
      ...doors.map(({ position, forward }) => [0.6, -0.6].map((metres) => along(position, forward, metres))),
      ...stairs.map(({ bottom, top }) => {
        const way = { x: Math.sign(top.x - bottom.x), z: Math.sign(top.z - bottom.z) };
        return [along(bottom, way, -0.4), along(top, way, 0.4)];
      }),
    ].flatMap((trip) => [trip, trip.toReversed()]);
    // From the middle of each room with no flight, at full speed in sixteen directions.
    const carved = rooms.filter(
      (room) => room.outlines.length && !stairs.some((flight) => flight.rooms.includes(room.id)),
    );
    const charges = carved.flatMap(({ center }) =>
      Array.from({ length: 16 }, (_, turn) => [
        center,
        along(center, { x: Math.cos(0.4 * turn), z: Math.sin(0.4 * turn) }, 12),
      ]),
    );
    const ends = await runs(t, project, [...ways, ...charges]);
    for (const [index, [, to]] of ways.entries())
      assert.ok(gap(ends[index], to) < 0.05, JSON.stringify([to, ends[index]]));

    // Rock leans away from the floor, and a foot may be set on it.
    const give = name === "caves" ? 0.4 : 0;
    const holds = ({ x, z, width, depth }, at) =>
      at.x >= x - give && at.x <= x + width + give && at.z >= z - give && at.z <= z + depth + give;
    let stopped = 0;
    for (const [index, end] of ends.slice(ways.length).entries()) {
      const [room, at] = [carved[Math.floor(index / 16)], [end.x, 0, end.z]];
      const isAway = (other) => other !== room && (other.rects ?? [other.rect]).some((rect) => holds(rect, end));
      if ([...rooms, ...corridors].filter(({ storey }) => storey === room.storey).some(isAway)) continue;
      const inside = (inOutline(room, at) ? 1 : -1) * toOutline(room, at);
      assert.ok(
        inside > 0.25 - 1.5 * give && Math.abs(end.y - room.center.y) <= give + 1e-6,
        JSON.stringify([room.id, end]),
      );
      stopped++;
    }
    assert.ok(carved.length >= 4 && stopped > charges.length / 2);
  });

  test(`among ${name}, a walker has a roof overhead and the true plan, and each storey can be seen into`, async (t) => {
    const looks = `ceilings.materials = "blue"\nmaterials.blue.color = "#00f"\n`;
    const { project, rooms } = built(t, looks + spec);
    const blue = (pixels) => share(pixels, ([r, , b]) => b > r + 50);
    const page = await openLevel(t, (await project.preview()).url, "Walk");
    assert.ok(blue(await picture(page)) > 0.02);
    const paths = await page
      .locator("#minimap svg path")
      .evaluateAll((all) => all.map((path) => path.getAttribute("d")));
    for (const { outlines } of rooms.filter((room) => room.storey === 0 && room.outlines.length)) {
      const drawsIt = (path) => outlines.every(({ points }) => points.every(({ x, z }) => hasCorner(path, x, z)));
      assert.ok(paths.some(drawsIt), JSON.stringify([outlines, paths]));
    }

    await page.getByRole("link", { name: "Orbit" }).click();
    const storeys = [];
    for (const label of ["Storey 0", "Storey 1"]) {
      await page.locator("#storey").selectOption({ label });
      storeys.push(await picture(page));
    }
    assert.deepEqual(storeys.map(blue), [0, 0]);
    assert.ok(storeys.every((pixels) => covered(pixels) > 0.1) && difference(...storeys) > 0.1);
  });
}

function hasCorner(path, x, z) {
  const numbers = path.match(/-?[\d.]+/g).map(Number);
  return numbers.some((value, index) => Math.abs(value - x) < 0.02 && Math.abs(numbers[index + 1] - z) < 0.02);
}

test("the table cuts no heading and no number short, however narrow the window", async (t) => {
  const project = new Project(t, {
    "configs/a.toml":
      "split.rooms = 200\nmap = { width = 230, depth = 230 }\nrooms.shapes = 'cave'\n[corridors]\n[walls]\n[ceilings]",
  });
  const url = project.report();
  for (const width of [390, 1000, 1280]) {
    const page = await open(t, `${url}#view=table`, { viewport: { width, height: 500 } });
    await page.locator("#table td.number", { hasText: /^\d{3},\d{3}$/ }).waitFor();
    const cut = await page.locator("#table .number").evaluateAll((cells) =>
      cells
        .filter((cell) => {
          const text = new Range();
          text.selectNodeContents(cell.firstElementChild ?? cell);
          return cell.scrollWidth > cell.clientWidth || text.getBoundingClientRect().height > 36;
        })
        .map((cell) => cell.textContent),
    );
    assert.deepEqual(cut, []);
  }
});
