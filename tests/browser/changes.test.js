// Rerolling a wing in the preview, and the page of a diff, in Chromium and in Firefox.
// Playwright drives only a Firefox of its own, so these go through Puppeteer.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { tool } from "../engines/lib/tools.js";
import { atEnd } from "./lib/ending.js";
import { Project } from "./lib/project.js";
import { eventually } from "./lib/waiting.js";

const SPEC = "seed = 1\nsplit.rooms = 16\nprogression.locks = 2\n[corridors]\n[walls]\n";
const WIDE = { width: 1300, height: 800 };
const NARROW = { width: 390, height: 800 };
const BROWSERS = {
  chromium: {
    browser: "chrome",
    args: [
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: { browser: "firefox", extraPrefsFirefox: { "network.dns.disabled": true } },
};

const texts = (page, selector) => page.$$eval(selector, (all) => all.map((own) => own.textContent));
const says = (page, selector, words) =>
  eventually(async () => assert.match((await texts(page, selector)).join(), words));
const fitsItsWindow = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

async function clickRoom(page, { map, rooms }, id) {
  const plan = await eventually(() => page.$eval("#plan > svg rect", (own) => own.getBoundingClientRect().toJSON()));
  const { x, z } = rooms[id].center;
  await page.mouse.click(plan.x + (x / map.width) * plan.width, plan.y + (z / map.depth) * plan.height);
}

/** The rooms of the first part of the partition that has four. */
function siblings({ partition, rooms }) {
  const roomsIn = (id) =>
    partition[id].children.length
      ? partition[id].children.flatMap(roomsIn)
      : [rooms.find(({ leaf }) => leaf === id).id];
  return partition.map(({ id }) => roomsIn(id)).find((ids) => ids.length === 4);
}

for (const [name, options] of Object.entries(BROWSERS)) {
  describe(name, async () => {
    const browser = await puppeteer.launch({ ...options, executablePath: tool(name) });
    after(() => browser.close());

    async function open(t, url, viewport) {
      const [page, errors] = [await browser.newPage(), []];
      page.on("pageerror", (error) => errors.push(error.message));
      atEnd(t, async () => {
        await page.close();
        assert.deepEqual(errors, []);
      });
      await page.setViewport(viewport);
      await page.goto(url);
      return page;
    }

    test("clicked rooms make a wing, and its lines keep the draw that is shown", async (t) => {
      const project = new Project(t, { "configs/a.toml": SPEC });
      project.run(["build"]);
      const first = project.json("out/a.meta.json");
      const wing = siblings(first);
      const page = await open(t, `${(await project.preview()).url}#level=configs/a.toml@1`, WIDE);
      await clickRoom(page, first, wing[0]);
      await says(page, "#wing-size", /has 1 room\./);
      await says(page, "#room", new RegExp(`Room ${wing[0]}.*role${first.rooms[wing[0]].role}`));
      await clickRoom(page, first, wing[3]);
      await says(page, "#wing-size", /has 4 rooms/);

      for (const draw of [1, 2]) {
        await page.keyboard.press("r");
        await says(page, "#wing-lines code", new RegExp(`seed = "?${draw}`));
      }
      const [lines] = await texts(page, "#wing-lines code");
      assert.equal(project.read("configs/a.toml").toString(), SPEC);
      project.write("kept/a.toml", `${SPEC}${lines}\n`);
      project.run(["build", "kept", "--out", "kept_out"]);
      const kept = project.json("kept_out/a.meta.json");
      assert.notDeepEqual(kept.rooms, first.rooms);
      const { x, z, width, depth } = kept.rooms[wing[3]].rect;
      await says(page, "#room", new RegExp(`x.${x}, z.${z}, width.${width}, depth.${depth}`));
    });

    test("in a narrow window a wing can be typed, and a room that isn't there is said to be so", async (t) => {
      const project = new Project(t, { "configs/a.toml": SPEC });
      const page = await open(t, `${(await project.preview()).url}#level=configs/a.toml@1`, NARROW);
      await page.waitForSelector("#wing-rooms", { visible: true });
      await page.type("#wing-rooms", "0 15");
      await says(page, "#wing-size", /whole storey/);
      await page.type("#wing-rooms", "0");
      await says(page, "#wing-size", /aren't rooms of one storey/);
      assert.ok(await fitsItsWindow(page));
    });

    test("a diff shows each level before and after, with names as text, wide and narrow", async (t) => {
      const odd = "a &amp; `b`";
      const project = new Project(t, {
        [`old/${odd}.toml`]: SPEC,
        [`new/${odd}.toml`]: `${SPEC}[reroll.east]\nrooms = [0, 1]\n`,
        "new/added.toml": "",
        "old/broken.toml": "",
        "new/broken.toml": 'rooms.materials = "<b>bold</b>"',
      });
      project.run(["diff", "old", "new", "-o", "diff.html"], 2);
      const page = await open(t, pathToFileURL(project.path("diff.html")).href, WIDE);
      assert.deepEqual(await texts(page, "h2"), [odd, "added"]);
      await says(page, ".error", /<b>bold<\/b>/);
      const pictures = () =>
        page.$$eval("section:first-of-type img", (all) =>
          all.map((own) => ({ isDrawn: own.naturalWidth > 0, ...own.getBoundingClientRect().toJSON() })),
        );
      await eventually(async () => assert.ok((await pictures()).every(({ isDrawn }) => isDrawn)));
      const [before, now] = await pictures();
      assert.ok(before.y === now.y && before.right <= now.x && before.width > 300);
      await page.setViewport(NARROW);
      await eventually(async () => assert.ok(await fitsItsWindow(page)));
    });
  });
}
