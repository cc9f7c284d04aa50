// Other programs, and the scripts printed in the docs.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";

export const SUITE = fileURLToPath(new URL("..", import.meta.url));
export const REPO = join(SUITE, "../..");

/** The path of a tool, installed first if need be. */
export function tool(name) {
  const result = spawnSync(join(SUITE, "install"), [name], { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  if (result.status !== 0) throw new Error(`${name} is missing and could not be installed`);
  return result.stdout.trim();
}

/** All that a program printed. The time limit only ends a hang. */
export function run(program, args, env = {}) {
  const options = { encoding: "utf8", timeout: 600_000, maxBuffer: 1 << 28, env: { ...process.env, ...env } };
  const result = spawnSync(program, args, options);
  const log = stripVTControlCharacters(`${result.stdout ?? ""}${result.stderr ?? ""}`);
  if (result.status === 0) return log;
  throw new Error(
    `${program} ended with ${result.error?.message ?? result.signal ?? result.status}\n${log.slice(-2000)}`,
  );
}

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** The code block of a page in docs/ that opens with the comment `# <name>`, or with `;` or `//` for its `#`. */
export function docScript(page, name) {
  const blocks = readFileSync(join(REPO, "docs", page), "utf8").matchAll(/^```\w+\n(.*?)^```$/gms);
  const script = [...blocks]
    .map((block) => block[1])
    .find((code) => /^(?:[#;]|\/\/) (.*)/.exec(code)?.[1].startsWith(name));
  if (!script) throw new Error(`docs/${page} has no script ${name}`);
  return script;
}
