// A bot plays the game that `undercroft plugin godot` writes, first as it is written and then once it is imported.

import { join } from "node:path";
import { inAddon } from "../lib/faults.js";
import { configCase, STARTER, starterCase } from "../lib/levels.js";
import { gameProject } from "../lib/project.js";
import { readJson } from "../lib/tools.js";

/** Frames. It only ends a hang. */
const MOST_FRAMES = "400000";
const WINDOW = ["--rendering-method", "gl_compatibility", "--resolution", "160x90", "--quit-after", "10"];

function play(level) {
  const project = gameProject(level);
  const once = (isImported) => {
    const result = join(project.folder, `played_${isImported}.txt`);
    const log = project.headless("--fixed-fps", "60", "--quit-after", MOST_FRAMES, "--script", "bot.gd", "--", result);
    return { log, isImported, levels: readJson(result) };
  };
  const runs = [once(false)];
  // As a user starts it: with a window, and no script of ours.
  if (!level.expected) runs[0].log.push(...project.onDisplay(...WINDOW).filter((line) => !/V-Sync/.test(line)));
  if (level.case === "plot" && !level.expected) {
    const log = project.headless("--import");
    runs.push(once(true));
    runs[1].log.push(...log);
  }
  return runs;
}

function observe(levels) {
  const games = new Map();
  return levels.map((level) => {
    if (!games.has(level.folder)) games.set(level.folder, play(level));
    return games
      .get(level.folder)
      .map((run) => ({ ...run, own: run.levels.find(({ name }) => name === level.sidecar.name) }));
  });
}

/** A check of one level in each run. */
const inEachRun = (problems) => (runs, level) =>
  runs.flatMap((run) => (run.own ? problems(run.own, level.sidecar, run) : ["the game never came to it"]));

const idsOf = (seen, kind) => seen.events.filter(([own]) => own === kind).map(([, id]) => id);

/** The rooms that are joined to the start by flights and by corridors with no shut gate. */
function roomsWithin({ corridors, stairs, doors, main_path }, shut) {
  const barred = shut.filter((id) => doors[id].kind !== "open").map((id) => doors[id].corridor);
  const links = [...corridors.filter(({ id }) => !barred.includes(id)), ...stairs].map(({ rooms }) => rooms);
  const rooms = new Set([main_path[0]]);
  for (const room of rooms) for (const next of links.filter((link) => link.includes(room)).flat()) rooms.add(next);
  return [...rooms].sort((a, b) => a - b);
}

function yields(door, { side, has_key }) {
  return { lock: has_key, one_way: side < 0, secret: false, open: true }[door.kind];
}

export default {
  cases: [starterCase("plot"), STARTER, configCase("handmade"), configCase("kit")],
  builds: [["--engine", "godot", "--set", "navmesh.gates=true", "--set", "export.occluders=true"]],
  get modularBuilds() {
    return this.builds;
  },
  observe,
  checks: {
    finished: {
      faults: [[inAddon("uselessKey", "gate.gd", "return _key in keys", "return false"), /exit/, "plot"]],
      problems: inEachRun((seen, sidecar, { log, isImported }) => [
        ...(idsOf(seen, "exit_reached").length === 1 ? [] : ["the exit was not reached once"]),
        ...log,
        ...seen.stuck.map((place) => `the bot was stuck ${place}`),
        ...(seen.dip < 0.05 ? [] : [`the bot fell ${seen.dip} m`]),
        ...(seen.is_imported === isImported ? [] : ["the model was loaded the wrong way"]),
        ...sidecar.keys
          .filter(({ id }) => !idsOf(seen, "key_taken").includes(id))
          .map(({ node }) => `${node} was left`),
        ...sidecar.main_path
          .filter((id) => !idsOf(seen, "room_entered").includes(id) && sidecar.rooms[id].role !== "normal")
          .map((id) => `room_${id} was not entered`),
      ]),
    },
    gates: {
      faults: [
        [inAddon("ghostGate", "gate.gd", '"disabled", is_open', '"disabled", true'), /let the body through/, "plot"],
        [inAddon("twoWayDoor", "gate.gd", ".z < _opening.get_center().z", ".z < 9"), /one_way.*through/, "plot"],
      ],
      problems: inEachRun((seen, { doors }) => [
        ...seen.tries.flatMap((attempt) => {
          const door = doors[attempt.door];
          const name = `${door.node}, a ${door.kind},`;
          if (attempt.passed !== yields(door, attempt))
            return [`${name} ${attempt.passed ? "let the body through" : "stopped the body"}`];
          if (door.kind === "secret") return attempt.passed_after_search ? [] : [`${name} stayed shut after a search`];
          return attempt.passed || idsOf(seen, "gate_refused").includes(door.id) ? [] : [`${name} gave no signal`];
        }),
        ...doors
          .filter(({ id, kind }) => kind !== "open" && !idsOf(seen, "gate_opened").includes(id))
          .map(({ node }) => `${node} was never opened`),
      ]),
    },
    paths: {
      faults: [[inAddon("openNavmesh", "gate.gd", "enabled = is_open", "enabled = true"), /while shut/, "plot"]],
      problems: inEachRun((seen, sidecar) => [
        ...seen.tries.flatMap(({ door, path_before, path_after, passed, passed_after_search }) => {
          const { node, kind } = sidecar.doors[door];
          if (kind === "open") return [];
          if (path_before) return [`an enemy has a path through ${node} while shut`];
          return path_after === Boolean(passed || passed_after_search) ? [] : [`paths through ${node} don't follow it`];
        }),
        ...seen.reach
          .filter(({ shut, rooms }) => `${rooms}` !== `${roomsWithin(sidecar, shut)}`)
          .map(({ shut, rooms }) => `with doors ${shut} shut, the navmesh leads to rooms ${rooms}`),
      ]),
    },
  },
};
