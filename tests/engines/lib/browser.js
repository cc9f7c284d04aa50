// Chromium, and a server on the loopback that gives it the suite's files.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix, relative, sep } from "node:path";
import { chromium } from "playwright-core";
import { SUITE, tool } from "./tools.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export const levelUrl = (folder, path) =>
  `/levels/${relative(folder, path).split(sep).map(encodeURIComponent).join("/")}`;

/** Calls `use` with a page whose origin serves the suite, and `folder` under /levels. */
export async function withBrowser(folder, use) {
  const browser = await chromium.launch({ executablePath: tool("chromium"), args: FLAGS });
  const server = createServer(async (request, response) => {
    try {
      const path = posix.normalize(decodeURIComponent(request.url));
      const body = await readFile(
        path.startsWith("/levels/") ? join(folder, path.slice("/levels".length)) : join(SUITE, path),
      );
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  try {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/browser/index.html`);
    return await use(page);
  } finally {
    await browser.close();
    server.close();
  }
}
