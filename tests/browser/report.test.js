// The report, opened from its file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, open, shows } from "./lib/page.js";
import { Project } from "./lib/project.js";

const PACK = `
split.rooms = 6
[corridors]
[progression]
[pack]
count = 12
at.12.split.rooms = 17
level.4.split.rooms = 40
`;
const ROW_NAMES = "#table tbody th";

const view = (page, name) => page.getByRole("link", { name, exact: true }).click();

test("each level has its plan, and the legend has the colours that the plans use", async (t) => {
  const project = new Project(t);
  project.run(["init"]);
  const page = await open(t, project.report(["--set", "pack=false"]));
  project.run(["build", "--set", "pack=false"]);
  const names = ["abbey", "crypt", "depths", "tower"];
  await shows(page, ".card h3", names);
  for (const [index, name] of names.entries()) {
    const rooms = page.locator(".card").nth(index).locator(".rooms > *");
    await eventually(async () => assert.equal(await rooms.count(), project.json(`out/${name}.meta.json`).rooms.length));
  }
  await shows(page, "#legend [aria-label=Roles] li", ["normal", "start", "exit", "boss", "chapel", "treasure"]);
  const colors = (selector) =>
    page.$$eval(`${selector} *`, (all) => all.flatMap((one) => [one.getAttribute("fill"), one.getAttribute("stroke")]));
  const [inPlans, inLegend] = [new Set(await colors(".card svg")), new Set(await colors("#legend"))];
  // The colours of the second key and the gold one, and the storeys' captions.
  for (const color of ["#2f7bff", "#d4a017", "#808899"]) inPlans.delete(color);
  assert.deepEqual(inLegend, inPlans);
});

test("the table has the sidecars' metrics, and sorts by any column", async (t) => {
  const project = new Project(t, { "configs/a.toml": PACK });
  const page = await open(t, project.report());
  project.run(["build"]);
  const levels = project.json("out/manifest.json").levels.map(({ sidecar }) => project.json(`out/${sidecar}`));
  await view(page, "Table");
  await shows(
    page,
    "#table td.number",
    levels.flatMap(({ metrics }) => Object.values(metrics).map((value) => value.toLocaleString("en"))),
  );
  const by = (metric, sign) =>
    levels.toSorted((a, b) => sign * (a.metrics[metric] - b.metrics[metric])).map(({ name }) => name);
  for (const [column, order] of [
    ["Rooms", by("rooms", -1)],
    ["Rooms", by("rooms", 1)],
    ["Floor area", by("floor_area", -1)],
    ["Seed", levels.map(({ name }) => name)],
    ["Seed", levels.map(({ name }) => name).reverse()],
  ]) {
    await page.getByRole("button", { name: column }).click();
    await shows(page, ROW_NAMES, order);
  }
  await page.reload();
  await shows(page, "th[aria-sort=descending]", ["Seed"]);
});

test("the table's names are whole, or on a phone keep their numbers, and stay in view", async (t) => {
  const names = ["sunken_catacombs", "the_sunken_catacombs_of_the_drowned_king"];
  const project = new Project(t, Object.fromEntries(names.map((name) => [`configs/${name}.toml`, "pack.count = 2"])));
  const page = await open(t, `${project.report()}#view=table`);
  await page.locator(ROW_NAMES).first().waitFor();
  for (const [width, whole] of [
    [1280, [true, true, true, true]],
    [360, [true, true, false, false]],
  ]) {
    await page.setViewportSize({ width, height: 700 });
    await page.$eval("#main", (main) => main.scrollTo(main.scrollWidth, 0));
    const seen = await page.$$eval(`${ROW_NAMES} bdi`, (all) =>
      all.map((name) => {
        const [text, cell] = [name, name.parentElement].map((element) => element.getBoundingClientRect());
        const isInView = (x) => document.elementFromPoint(x, text.y + text.height / 2) === name;
        return { start: text.left >= cell.left && isInView(text.left + 2), end: isInView(text.right - 2) };
      }),
    );
    assert.deepEqual(
      seen,
      whole.map((start) => ({ start, end: true })),
    );
  }
});

test("the filter takes words and conditions, and the list of specs narrows it", async (t) => {
  const files = {
    "configs/a.toml": PACK,
    "configs/b.toml":
      "extras = { music = 'Drone', gold = 200, loot = [{ item = 'gem' }, { item = 'orb', n = 3 }] }\n[roles.shrine]",
  };
  const page = await open(t, new Project(t, files).report());
  await view(page, "Table");
  for (const [filter, names] of Object.entries({
    "rooms>16": ["a_004", "a_012"],
    "Rooms >= 16 rooms!=40": ["a_011", "a_012", "b"],
    "main path = 0": ["b"],
    "rooms == 16": ["a_011", "b"],
    "main_path_rooms>0 rooms<8 floor area > 1,000": ["a_001", "a_002"],
    "a_01 rooms<": ["a_010", "a_011", "a_012"],
    shrine: ["b"],
    "music=drone": ["b"],
    "music = drone": ["b"],
    "gold ≥ 0.2k": ["b"],
    "loot.item=orb loot.n > 2 gem": ["b"],
    "main path < 1 room": ["b"],
    "rooms > 15 rooms and main path > 0 rooms": ["a_004", "a_011", "a_012"],
    "rooms ≥ 16, rooms ≤ 17 && rooms ≠ 16": ["a_012"],
    "rooms => 40 or shrine": ["a_004", "b"],
    "a_001 and floor area < 20k m² and longest corridor < 900m and": ["a_001"],
    "a_001 floor area > 0.1k": ["a_001"],
  })) {
    await page.getByLabel("Filter").fill(filter);
    await shows(page, ROW_NAMES, names);
  }
  for (const [filter, message] of Object.entries({
    "rooms > 99": "No level matches this filter.",
    "gold = 20": "No level matches this filter.",
    "shrine loot.item != gem": "No level matches this filter.",
    "(nothing*": "No level has “(nothing*” in its name",
    "not shrine": "No level has “not” in its name",
    "rooms > 1 locks = 3": "“locks = 3” wasn't understood. These can be compared with a number: rooms, loops",
    "locks>1": "“locks>1” wasn't understood.",
    "rooms > many": "“rooms > many” wasn't understood. Write a number as",
    "rooms >> 3": "“rooms >> 3” wasn't understood. Compare with",
    "shrine or 6 < rooms": "“6 < rooms” wasn't understood.",
  })) {
    await page.getByLabel("Filter").fill(filter);
    await page.locator("#empty:visible, #notes", { hasText: message }).waitFor();
  }
  await page.getByLabel("Filter").fill("rooms=16");
  await page.getByRole("link", { name: "a.toml" }).click();
  await shows(page, ROW_NAMES, ["a_011"]);
  await shows(page, "#count", ["1 of 13 levels"]);
});

test("a pack's plots rise with it, single out the outlier and lead to it", async (t) => {
  const page = await open(t, new Project(t, { "configs/a.toml": PACK }).report());
  await view(page, "Curves");
  const plot = page.getByRole("figure", { name: "Rooms", exact: true });
  const dots = [...(await plot.locator(".dots:not(.other)").getAttribute("d")).matchAll(/M\S+ (\S+?)h/g)];
  // The axis runs from 0 at the bottom to 40.
  const values = dots.map(([, down]) => Math.round(((100 - down) * 40) / 100));
  assert.deepEqual(values, [6, 7, 8, 40, 10, 11, 12, 13, 14, 15, 16, 17]);
  assert.deepEqual(await plot.getByRole("link").allTextContents(), ["4"]);
  const { x, y, width, height } = await plot.locator(".field").boundingBox();
  await page.mouse.move(x + (3 * width) / 11, y + height / 50);
  await shows(page, "#peek:has(svg) .caption > *", ["a_004", "Rooms: 40"]);
  await page.mouse.down();
  await page.mouse.up();
  await shows(page, "#name:visible", ["a_004"]);
  await page.keyboard.press("ArrowRight");
  await shows(page, "#name:visible", ["a_005"]);
  await page.keyboard.press("Escape");
  await plot.getByRole("link").click();
  await shows(page, "#name:visible", ["a_004"]);
});

test("of 1,000 levels only those in view are in the page, and the last can be reached", async (t) => {
  const page = await open(t, new Project(t, { "configs/a.toml": "pack.count = 1000" }).report());
  for (const [name, item] of Object.entries({ Plans: ".card:has(svg)", Table: "#table tbody tr" })) {
    await view(page, name);
    await page.locator(item, { hasText: "a_001" }).waitFor();
    for (const [part, level] of [
      [0.5, "a_500"],
      [1, "a_1000"],
    ]) {
      await page.$eval("#main", (main, part) => main.scrollTo(0, part * (main.scrollHeight - main.clientHeight)), part);
      const box = await page.locator(item, { hasText: level }).boundingBox();
      assert.ok(box.y + box.height > 50 && box.y < 600, `${level} is at ${box.y}`);
      assert.ok((await page.locator(item).count()) < 50);
    }
  }
  const scrolled = () => page.$eval("#main", (main) => main.scrollTop);
  const before = await scrolled();
  await view(page, "a_1000");
  await page.goBack();
  assert.equal(await scrolled(), before);
});

test("another seed's lines are copied as they are to be pasted", async (t) => {
  const spec = "salt = 'x'\n[corridors]\n[pack]\ncount = 2\n";
  const project = new Project(t, { "configs/a.toml": spec });
  const page = await open(t, project.report(["--seeds", "2"]), {
    viewport: { width: 1400, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const card = page.locator(".card").nth(4);
  await card.getByRole("button", { name: "Copy" }).click();
  await card.getByRole("button", { name: "Copied" }).waitFor();
  project.write("configs/a.toml", spec + (await page.evaluate(() => navigator.clipboard.readText())));
  project.run(["build"]);
  const { seed, rooms } = project.json("out/a_002.meta.json");
  await card.getByRole("link").click();
  await page.locator("#facts", { hasText: "Paste at the end of configs/a.toml" }).getByText(seed).waitFor();
  const drawn = await page.$$eval("#plan .rooms rect", (all) => all.map((rect) => rect.width.baseVal.value));
  assert.deepEqual(
    drawn,
    rooms.map(({ rect }) => rect.width),
  );
});

test("a failed spec is listed, with its error as the terminal has it", async (t) => {
  const project = new Project(t, { "configs/bad.toml": "[map]\nwidht = 3", "configs/good.toml": "" });
  const page = await open(t, project.report([], 2));
  await shows(page, "#problems pre:visible", [project.run(["build"], 2).stderr.trimEnd()]);
  await shows(page, "#specs a", ["All specs1", "bad.tomlfailed", "good.toml1"]);
  await shows(page, ".card h3", ["good"]);
});

test("errors hide nothing, are the first stop of Tab, and Esc folds them before it closes a level", async (t) => {
  const project = new Project(t, { "configs/bad.toml": "[map]\nwidht = 3", "configs/good.toml": "pack.count = 60" });
  const url = project.report([], 2);
  for (const width of [1280, 360]) {
    const page = await open(t, `${url}#view=table`, { viewport: { width, height: 640 } });
    const endsAboveErrors = async (selector) => {
      const [box, errors] = [await page.locator(selector).boundingBox(), await page.locator("#problems").boundingBox()];
      assert.ok(box.height > 30 && box.y + box.height <= errors.y + 1, `${selector} at ${width} px`);
    };
    await page.locator("#problems pre").waitFor();
    await page.keyboard.press("Tab");
    await page.locator("#problems summary:focus").waitFor();
    await page.$eval("#main", (main) => main.scrollTo(0, main.scrollHeight));
    await endsAboveErrors("#table tr:has-text('good_060')");
    await view(page, "good_060");
    await page.locator("#level").waitFor();
    for (const part of ["#stage", "#facts"]) await endsAboveErrors(part);
    await page.keyboard.press("Escape");
    await page.locator("#problems pre").waitFor({ state: "hidden" });
    assert.ok(await page.locator("#level").isVisible());
    await page.keyboard.press("Escape");
    await page.locator("#level").waitFor({ state: "hidden" });
  }
});

test("names, seeds, extras and errors that look like markup stay text", async (t) => {
  const markup = `</script><!--<script><img id=x src=x onerror=alert(1)>&amp;"'`;
  const [quoted, name] = [JSON.stringify(markup), "&lt;b&gt; 'a' #1 100%"];
  const project = new Project(t, {
    [`configs/${name}.toml`]: `seed = ${quoted}\nextras.${quoted} = ${quoted}\n[roles.${quoted}]\n[props.${quoted}]`,
    "configs/<img id=x src=x>.toml": "",
    "configs/bad.toml": `${quoted} = 1`,
  });
  for (const url of [project.report(["--seeds", "1"], 2), (await project.preview(["--seeds", "1"])).url]) {
    const page = await open(t, url);
    await shows(page, ".card h3", [name, name]);
    await page.locator("#problems", { hasText: "<img id=x src=x>.toml" }).getByText("onerror").first().waitFor();
    for (const tab of ["Curves", "Table"]) {
      await view(page, tab);
      await page.locator("#main").getByText(markup, { exact: true }).first().waitFor();
    }
    await page.locator(ROW_NAMES).first().click();
    // The seed, an extra's name and value, and the role.
    await eventually(async () => assert.equal(await page.locator("#facts").getByText(markup).count(), 4));
    await shows(page, "#plan .labels text:not([text-anchor])", [markup]);
    assert.equal(await page.locator("img, b, #x").count(), 0);
  }
});

test("on a phone nothing is wider than the screen, and the page follows a dark theme", async (t) => {
  const url = new Project(t, { "configs/a.toml": PACK }).report(["--seeds", "1"]);
  const page = await open(t, url, { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  for (const name of ["Curves", "Plans", "a_001"]) {
    await page.getByRole("link", { name }).first().click();
    const parts = page.locator(":is(header > *, .card, .plot, #facts, #stage):visible");
    for (const right of await parts.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right))) {
      assert.ok(right <= 360, name);
    }
  }
  const lightness = () => page.$eval("#level", (level) => Number(getComputedStyle(level).backgroundColor.match(/\d+/)));
  assert.ok((await lightness()) < 50);
  await page.emulateMedia({ colorScheme: "light" });
  assert.ok((await lightness()) > 200);
});
