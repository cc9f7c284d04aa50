// A throwaway project folder, and the real binary run in it.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { REPO } from "../../engines/lib/tools.js";
import { atEnd } from "./ending.js";

const BINARY = resolve(REPO, process.env.UNDERCROFT ?? "target/debug/undercroft");

export class Project {
  folder = mkdtempSync(join(tmpdir(), "undercroft-"));
  #servers = [];

  /** It is removed when the test ends. `files` are by path. */
  constructor(test, files = {}) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
    atEnd(test, () => {
      for (const server of this.#servers) server.kill("SIGKILL");
      rmSync(this.folder, { recursive: true });
    });
  }

  path(path) {
    return join(this.folder, path);
  }

  /** As editors save: a new file is renamed over the old. */
  write(path, content) {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(".saving"), content);
    renameSync(this.path(".saving"), this.path(path));
  }

  read(path) {
    return readFileSync(this.path(path));
  }

  json(path) {
    return JSON.parse(this.read(path));
  }

  run(args, status = 0) {
    const result = spawnSync(BINARY, args, { cwd: this.folder, encoding: "utf8" });
    assert.equal(result.status, status, result.stderr);
    return result;
  }

  /** The address of a new report. */
  report(args = [], status = 0) {
    this.run(["report", ...args], status);
    return pathToFileURL(this.path("report.html")).href;
  }

  async preview(args = []) {
    const options = { cwd: this.folder, stdio: ["ignore", "pipe", "ignore"] };
    const server = spawn(BINARY, ["preview", "--port", "0", ...args], options);
    this.#servers.push(server);
    const ended = once(server, "exit");
    const [url] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
    assert.equal(typeof url, "string", "the preview ended without an address");
    return { url, pid: server.pid, stop: () => server.kill() && ended };
  }
}
