// Chromium, with no way off the machine: three.js comes from the npm package, and any other request fails the test.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";

import { chromium } from "playwright-core";
import { tool } from "../../engines/lib/tools.js";
import { atEnd } from "./ending.js";
import { eventually, PATIENCE } from "./waiting.js";

export { eventually };

const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
const THREE = new URL("../node_modules/three/", import.meta.url);
const CDN = `https://cdn.jsdelivr.net/npm/three@${JSON.parse(readFileSync(new URL("package.json", THREE))).version}/`;

const browser = await chromium.launch({ executablePath: tool("chromium"), args: FLAGS });
after(() => browser.close());

/**
 * A page that is closed when the test ends. `cdn` may change a file of three.js, or give null for no network.
 * A script's error fails the test, and so does one on the console that `expected` doesn't match.
 */
export async function open(test, url, { cdn = (file) => file, expected = /^$/, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 600 }, ...options });
  const faults = [];
  atEnd(test, async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  context.setDefaultTimeout(PATIENCE);
  const isOwn = ({ href }) => href.startsWith(url.split("#")[0]);
  await context.route(
    (address) => !isOwn(address),
    (route) => {
      const asked = route.request().url();
      if (!asked.startsWith(CDN) || url.startsWith("file:")) faults.push(`a request for ${asked}`);
      const body = asked.startsWith(CDN) && cdn(readFileSync(new URL(asked.slice(CDN.length), THREE)));
      const headers = { "content-type": "text/javascript", "access-control-allow-origin": "*" };
      return body ? route.fulfill({ body, headers }) : route.abort("internetdisconnected");
    },
  );
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("console", (message) => {
    // A plan that is asked for just as its level is replaced is gone, and a test may end its server.
    const isFault =
      message.type() === "error" && !/status of 404|ERR_CONNECTION_|ERR_EMPTY_RESPONSE/.test(message.text());
    if (isFault && !expected.test(message.text())) faults.push(message.text());
  });
  await page.goto(url);
  return page;
}

/** Waits until the elements of `selector` have exactly these texts. */
export const shows = (page, selector, texts) =>
  eventually(async () => assert.deepEqual(await page.locator(selector).allTextContents(), texts));
