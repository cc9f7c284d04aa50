// Links to a level, and the way from another seed to the spec.

import { renameSync } from "node:fs";
import { test } from "node:test";
import { open, shows } from "./lib/page.js";
import { Project } from "./lib/project.js";

const SEED = "#facts dl >> nth=0 >> dd >> nth=1";
const PACK = { "configs/a.toml": "pack.count = 4" };

async function follow(page, url) {
  await page.goto("about:blank");
  await page.goto(url);
}

test("a link leads to its level whatever --seeds is, or says that it can't", async (t) => {
  const project = new Project(t, PACK);
  const page = await open(t, project.report(["--seeds", "2"]), { viewport: { width: 1400, height: 900 } });
  const linkTo = (seed) => page.locator(`.card > a[title$="seed ${seed}"]`).evaluate((anchor) => anchor.href);
  const [own, other] = [await linkTo("a/2"), await linkTo("a/2-2")];
  project.report(["--seeds", "5"]);
  for (const [url, seed] of [
    [own, "a/2"],
    [other, "a/2-2"],
  ]) {
    await follow(page, url);
    await shows(page, SEED, [seed]);
    await shows(page, "#notice:visible", []);
  }
  for (const flags of [[], ["--seeds", "2", "--seed", "new"]]) {
    project.report(flags);
    await follow(page, other);
    await page.locator("#notes").getByText("a_002 isn't here from the other seed “a/2-2”").waitFor();
  }
});

test("a link by place in the list opens that place, and says what it depends on", async (t) => {
  const project = new Project(t, PACK);
  const page = await open(t, `${project.report(["--seeds", "1"])}#level=configs/a.toml:5`);
  await shows(page, SEED, ["a/3-1"]);
  await page.locator("#notice").getByText("another --seeds").waitFor();
  await page.keyboard.press("]");
  await shows(page, SEED, ["a/4"]);
  await shows(page, "#notice:visible", []);
});

test("when a spec is renamed, the page says why its level and its list have closed", async (t) => {
  const project = new Project(t, PACK);
  const page = await open(t, (await project.preview()).url);
  await page.getByRole("link", { name: "a.toml" }).click();
  await page.locator(".card > a").nth(1).click();
  await shows(page, "#name:visible", ["a_002"]);
  renameSync(project.path("configs/a.toml"), project.path("configs/b.toml"));
  for (const note of ["The level “configs/a.toml@2” isn't here", "The spec “configs/a.toml” isn't here"]) {
    await page.locator("#notes p", { hasText: note }).getByRole("link", { name: "Dismiss" }).click();
  }
  await shows(page, "#notes p", []);
});

test("under --seed, the page says to build without it", async (t) => {
  const project = new Project(t, { "configs/a.toml": "" });
  const page = await open(t, project.report(["--seed", "99", "--seeds", "1"]));
  await page.locator("#notes").getByText("build without --seed").waitFor();
  await page.locator(".card > a").last().click();
  await page.locator("#facts").getByText("in place of any seed, and build without --seed.").waitFor();
});
