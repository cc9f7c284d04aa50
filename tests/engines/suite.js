// Runs each importer's checks on every case, and again on levels broken so that each check must fail.

import { mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import addon from "./importers/addon.js";
import blender from "./importers/blender.js";
import clips from "./importers/clips.js";
import game from "./importers/game.js";
import godot from "./importers/godot.js";
import godot_page from "./importers/godot_page.js";
import jolt from "./importers/jolt.js";
import pathfinding from "./importers/pathfinding.js";
import pictures from "./importers/pictures.js";
import recast from "./importers/recast.js";
import rooms from "./importers/rooms.js";
import three from "./importers/three.js";
import validator from "./importers/validator.js";
import { intact } from "./lib/faults.js";
import { build, CASES, copy, KIT_CASES } from "./lib/levels.js";

const IMPORTERS = {
  validator,
  three,
  pathfinding,
  recast,
  blender,
  godot,
  jolt,
  clips,
  pictures,
  rooms,
  godot_page,
  addon,
  game,
};
const casesOf = (importer) => importer.cases ?? [...CASES, ...KIT_CASES];
const caseNames = (importers) => [...new Set(importers.flatMap(casesOf).map((source) => source.name))];
const NAMES = caseNames(Object.values(IMPORTERS));
const USAGE = `usage: tests/engines/run [IMPORTER...] [--case NAME]... [--skip NAME]... [--seeds N] [--no-faults] [--verbose]
importers: ${Object.keys(IMPORTERS).join(", ")}
cases: ${NAMES.join(", ")}`;

function options() {
  const flag = { type: "boolean" };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      case: { type: "string", multiple: true },
      skip: { type: "string", multiple: true, default: [] },
      seeds: { type: "string", default: "0" },
      out: { type: "string" },
      "no-faults": flag,
      verbose: flag,
      help: flag,
    },
  });

  const named = [...(values.case ?? []), ...values.skip];
  const unknown = positionals.find((name) => !(name in IMPORTERS)) ?? named.find((name) => !NAMES.includes(name));
  if (!/^\d+$/.test(values.seeds)) throw new Error("--seeds takes a whole number");
  if (unknown) throw new Error(`there is no "${unknown}"`);
  return {
    ...values,
    case: (values.case ?? NAMES).filter((name) => !values.skip.includes(name)),
    // Naming importers leaves out the cases that they have no check for, unless those are named too.
    wantsEveryCase: Boolean(values.case) || !positionals.length,
    importers: positionals.length ? positionals : Object.keys(IMPORTERS),
  };
}

let chosen;
try {
  chosen = options();
} catch (error) {
  console.error(`error: ${error.message}\n${USAGE}`);
  process.exit(2);
}
if (chosen.help) {
  console.log(USAGE);
  process.exit(0);
}

const tally = { passed: 0, failed: 0 };
/** The cases that some check has been run on. */
const judged = new Set();

function report(title, problems, note = "") {
  tally[problems.length ? "failed" : "passed"]++;
  if (problems.length || chosen.verbose) console.log(`${problems.length ? "FAIL" : "ok  "} ${title}${note}`);
  for (const problem of problems.slice(0, 5)) console.log(`       ${problem}`);
  if (problems.length > 5) console.log(`       and ${problems.length - 5} more`);
}

/** The levels that must pass, each with the names of the checks that its spec calls for. */
function soundLevels(name, importer, folder) {
  const levels = [];
  const salts = [
    [],
    ...Array.from({ length: importer.fixedSeeds ? 0 : chosen.seeds }, (_, index) => ["--salt", `${index + 1}`]),
  ];
  for (const source of casesOf(importer)) {
    if (!chosen.case.includes(source.name)) continue;
    const applies = (check) => importer.checks[check].applies?.(source.spec, source.name) ?? true;
    const checks = Object.keys(importer.checks).filter(applies);
    if (!checks.length) continue;
    const builds = source.spec.kit ? importer.modularBuilds : importer.builds;
    for (const [index, flags] of salts.flatMap((salt) => builds.map((flags) => [...flags, ...salt])).entries()) {
      try {
        const built = build(source, flags, join(folder, `${source.folder}_${index}`));
        levels.push(...built.map((level) => ({ ...level, checks })));
      } catch (error) {
        report(`${name}: build ${source.name} ${flags.join(" ")}`, [error.message]);
      }
    }
  }
  return levels;
}

async function brokenLevels(name, importer, sound, folder) {
  const levels = [];
  for (const [check, { faults }] of Object.entries(importer.checks)) {
    if (!faults?.length) report(`${name} ${check}`, ["no fault shows that this check can fail"]);
    for (const [fault, expected, caseName = "crypt", engine] of faults ?? []) {
      if (!chosen.case.includes(caseName)) continue;
      const title = `${name} ${check}: ${caseName} with ${fault.name}`;
      try {
        const original = sound.find(
          (level) =>
            level.case === caseName && level.checks.includes(check) && (!engine || level.flags.includes(engine)),
        );
        if (!original) throw new Error(`this check has no level of ${caseName} to break`);
        const level = copy(original, join(folder, `${check}_${fault.name}_${levels.length}`));
        await fault(level);
        levels.push({ ...level, title, checks: [check], expected });
      } catch (error) {
        report(title, [error.stack]);
      }
    }
  }
  return levels;
}

async function judge(name, importer, levels, folder) {
  if (!levels.length) return;
  const seen = await importer.observe(levels, folder);
  for (const [index, level] of levels.entries()) {
    if (seen[index] instanceof Error) {
      report(`${name} could not load ${level.title}`, [seen[index].stack]);
      continue;
    }
    for (const check of level.checks) {
      judged.add(level.case);
      const title = level.expected ? level.title : `${name} ${check}: ${level.title}`;
      try {
        const problems = await importer.checks[check].problems(seen[index], level);
        const caught = level.expected && problems.find((problem) => level.expected.test(problem));
        if (!level.expected) report(title, problems);
        else if (caught) report(title, [], ` (${caught})`);
        else report(title, [`expected a problem like ${level.expected}, and found ${problems.length}`, ...problems]);
      } catch (error) {
        report(title, [error.stack]);
      }
    }
  }
}

async function runImporter(name, importer) {
  const folder = resolve(chosen.out, name);
  rmSync(folder, { recursive: true, force: true });
  const [soundFolder, brokenFolder] = ["sound", "broken"].map((part) => join(folder, part));
  for (const part of [soundFolder, brokenFolder]) mkdirSync(part, { recursive: true });
  const sound = soundLevels(name, importer, soundFolder);
  // Breaking a level rewrites its file. This copy shows that the rewriting alone fails no check.
  const original = sound.find((level) => level.case === "crypt");
  if (original && !chosen["no-faults"]) {
    const control = { ...copy(original, join(soundFolder, "rewritten")), title: "crypt, rewritten with no fault" };
    await intact(control);
    sound.push(control);
  }
  await judge(name, importer, sound, soundFolder);
  if (!chosen["no-faults"])
    await judge(name, importer, await brokenLevels(name, importer, sound, brokenFolder), brokenFolder);
}

for (const name of chosen.importers) {
  const [before, started] = [tally.passed + tally.failed, performance.now()];
  await runImporter(name, IMPORTERS[name]).catch((error) => report(`${name} could not run`, [error.message]));
  const seconds = ((performance.now() - started) / 1000).toFixed(0);
  console.log(`${name}: ${tally.passed + tally.failed - before} checks in ${seconds} s`);
}
if (tally.passed + tally.failed === 0) report("the suite", ["no check applies to these importers and cases"]);
if (chosen.wantsEveryCase)
  for (const name of chosen.case.filter((name) => !judged.has(name)))
    report(`the case ${name}`, [`no check ran on it: to leave it out, add --skip '${name}'`]);
const skipped = chosen.skip.length ? `, left out: ${chosen.skip.join(", ")}` : "";
console.log(`${tally.passed} passed, ${tally.failed} failed${skipped}`);
process.exitCode = tally.failed ? 1 : 0;
