// Measures the page with a pack of 1,000 starter levels. It is no test: `run` takes it only by name. Linux only.

import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { open } from "./lib/page.js";
import { Project } from "./lib/project.js";

const SAVES = 7;

function starter(t) {
  const project = new Project(t);
  project.run(["init"]);
  const spec = String(project.read("configs/depths.toml")).replace("count = 12", "count = 1000");
  project.write("configs/depths.toml", spec);
  return [project, spec];
}

function spread(milliseconds) {
  const sorted = milliseconds.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms`;
}

test("report", async (t) => {
  const [project] = starter(t);
  const start = performance.now();
  const url = project.report();
  const megabytes = statSync(project.path("report.html")).size / 1e6;
  t.diagnostic(`written in ${Math.round(performance.now() - start)} ms, ${megabytes.toFixed(1)} MB`);
  const page = await open(t, url, { viewport: { width: 1360, height: 820 } });
  await page.locator(".card svg").first().waitFor();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const [before, frames] = [await busy(), 200];
  await page.$eval(
    "#main",
    async (main, frames) => {
      for (let frame = 0; frame < frames; frame++) {
        main.scrollBy(0, 40);
        await new Promise(requestAnimationFrame);
      }
    },
    frames,
  );
  t.diagnostic(
    `scrolling 40 px a frame: ${((((await busy()) - before) * 1000) / frames).toFixed(1)} ms of CPU a frame`,
  );
});

test("preview", async (t) => {
  const [project, spec] = starter(t);
  const { url, pid } = await project.preview();
  const page = await open(t, `${url}#level=configs/depths.toml@900`);
  const times = [];
  for (let save = 0; save < SAVES; save++) {
    await page.locator("#level .link[data-state=Live]").waitFor();
    await page.locator("#plan svg").waitFor();
    const redrawn = page.$eval("#plan", (plan) => {
      return new Promise((done) => new MutationObserver(() => done(Date.now())).observe(plan, { childList: true }));
    });
    await page.waitForTimeout(200);
    const start = Date.now();
    project.write("configs/depths.toml", `seed = ${save}\n${spec}`);
    times.push((await redrawn) - start);
  }
  t.diagnostic(`from a save to level 900's new plan: ${spread(times)}`);
  const [, kilobytes] = readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/);
  t.diagnostic(`the server's peak memory: ${Math.round(kilobytes / 1024)} MiB`);
});
