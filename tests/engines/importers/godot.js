// Godot 4, headless. The editor imports the levels, then a game loads each with the script in docs/godot.md.

import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { bake } from "../lib/bake.js";
import * as fault from "../lib/faults.js";
import { io, worldTriangles } from "../lib/gltf.js";
import { has, modelPath, sidecarPath } from "../lib/levels.js";
import { isStructure, sceneChecks } from "../lib/scene.js";
import { distance, inRoom, landmarks, point, shown, stops, WALKER, wallProbes } from "../lib/space.js";
import { docScript, readJson, run, SUITE, tool } from "../lib/tools.js";

/** Metres between the walker and a wall before it is pushed at it. */
const GAP = 0.05;
/** Metres from a door or key at which a body has reached it. */
const ARM = 0.5;
const CLASSES = ["Node3D", "MeshInstance3D", "StaticBody3D", "CollisionShape3D", "NavigationRegion3D", "OmniLight3D"];

/** About the machine, not the level: Jolt says this when its threads are kept waiting. */
const NOISE = /job system exceeded the maximum number of jobs/;
const complaints = (log) => log.split("\n").filter((line) => /\b(ERROR|WARNING)\b/.test(line) && !NOISE.test(line));
const collides = (spec) => spec.export?.collision !== false;
const collidesWith = (table) => (spec) => collides(spec) && has(table)(spec);

const routes = new Map();

/** A path from stop to stop by Recast, which reads no collider and no navmesh. A broken level gets its original's. */
async function route(level) {
  if (level.original) return route(level.original);
  if (!routes.has(level)) {
    const baked = await bake(level);
    let from = point(level.sidecar.spawn);
    const legs = stops(level.sidecar).map(({ name, room, at }) => {
      const corners = room ? baked.pathInto(from, room) : baked.path(from, at);
      if (!corners) throw new Error(`Recast has no route to ${name}`);
      from = corners.at(-1);
      return corners;
    });
    routes.set(level, legs);
  }
  return routes.get(level);
}

async function task(level, project) {
  const wants = (check) => level.checks.includes(check);
  return {
    sidecar: `res://${relative(project, sidecarPath(level)).split(sep).join("/")}`,
    walker: WALKER,
    route: wants("walk") ? await route(level) : [],
    probes: wants("walls") ? wallProbes(level.sidecar, GAP) : [],
    landmarks: wants("navmesh") ? landmarks(level.sidecar).map(({ at }) => at) : [],
    stops: wants("agent") ? (await route(level)).map((corners) => corners.at(-1)) : [],
  };
}

export async function observe(levels, project, physics = "GodotPhysics3D") {
  const program = tool("godot");
  // Keeps the editor's settings out of the user's own.
  const home = join(project, ".home");
  const env = { XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home, GODOT_SILENCE_ROOT_WARNING: "1" };
  const godot = (...args) => complaints(run(program, ["--headless", "--path", project, ...args], env));
  mkdirSync(home);
  cpSync(join(SUITE, "godot"), project, { recursive: true });
  writeFileSync(join(project, "project.godot"), `config_version=5\n[physics]\n3d/physics_engine="${physics}"\n`);
  for (const name of ["level_loader.gd", "chaser.gd"]) writeFileSync(join(project, name), docScript("godot.md", name));
  // The editor exits 0 whatever happens, and its log doesn't say which level a line is about.
  const importLog = godot("--import");

  async function play(level) {
    const [taskPath, resultPath] = [`${sidecarPath(level)}.task`, `${sidecarPath(level)}.seen`];
    writeFileSync(taskPath, JSON.stringify(await task(level, project)));
    // A fixed rate runs frames as fast as it can. The limit on frames ends a script that has failed.
    const log = godot(
      "--fixed-fps",
      "60",
      "--quit-after",
      "200000",
      "--script",
      "observe.gd",
      "--",
      taskPath,
      resultPath,
    );
    if (!existsSync(resultPath)) throw new Error(["the game didn't finish", ...log, ...importLog].join("\n"));
    return { ...readJson(resultPath), log: [...importLog.map((line) => `import: ${line}`), ...log] };
  }

  const seen = [];
  for (const level of levels) seen.push(await play(level).catch((error) => error));
  return seen;
}

/** `ends` has where a body stood after each leg of the tour, up to the first that it couldn't finish. */
function tourProblems(ends, { sidecar }) {
  const goals = stops(sidecar);
  const arrived = ({ room, at }, end) => end && (room ? inRoom(sidecar, room, end) : distance(end, at) < ARM);
  const missed = goals.findIndex((goal, leg) => !arrived(goal, ends[leg]));
  return missed < 0 ? [] : [`stopped at ${shown(ends[missed] ?? ends.at(-1))} on the way to ${goals[missed].name}`];
}

/** Meshes meet without a gap only if Godot keeps their vertices to the last bit. */
async function movedVertices({ nodes }, level) {
  const written = (await io.read(modelPath(level))).getRoot().listNodes();
  const exactly = (at) => at.map(Math.fround).join();
  return nodes
    .filter(({ name, mesh }) => mesh && isStructure(name))
    .flatMap(({ name, mesh }) => {
      const node = written.find((node) => node.getName().split("-")[0] === name);
      const corners = new Set(worldTriangles(node, node.getMesh().listPrimitives()[0]).flat().map(exactly));
      const moved = mesh.vertices.filter((at) => !corners.has(exactly(at)));
      return moved.length ? [`${name} has ${moved.length} vertices moved, one to ${moved[0]}`] : [];
    });
}

export default {
  builds: [["--engine", "godot"]],
  observe,
  checks: {
    log: { faults: [[fault.corruptImage, /^import: .*Couldn't load image/]], problems: ({ log }) => log },
    ...sceneChecks,
    materials: {
      ...sceneChecks.materials,
      faults: [...sceneChecks.materials.faults, [fault.alphaInName, /not opaque/, "names"]],
    },
    seams: { faults: [[fault.squareTangents, /vertices moved/]], problems: movedVertices },
    classes: {
      faults: [[fault.wheelInName, /VehicleWheel3D/]],
      problems({ nodes }, { spec }) {
        const allowed = CLASSES.filter((name) => collides(spec) || !/Body|Collision/.test(name));
        return nodes.filter((node) => !allowed.includes(node.class)).map((node) => `${node.name} is a ${node.class}`);
      },
    },
    spawn: {
      applies: collides,
      faults: [[fault.noFloorAtSpawn, /comes to/]],
      problems: ({ settled }, { sidecar }) =>
        distance(settled, point(sidecar.spawn)) < 0.02
          ? []
          : [`left at the spawn, the player comes to ${shown(settled)}`],
    },
    walk: {
      applies: collidesWith("corridors"),
      faults: [
        [fault.walledUpRoom, /stopped at/],
        [fault.lowLintels, /stopped at/],
        [fault.flippedFloor, /stopped at/],
        [fault.stepsForRamp, /on the way to the exit/, "storeys"],
        [fault.liddedShaft, /on the way to the exit/, "storeys"],
      ],
      problems: ({ walked }, level) => tourProblems(walked, level),
    },
    walls: {
      applies: collidesWith("walls"),
      faults: [[fault.ghostWalls, /room_1 lets the player/]],
      problems({ pushed }, { sidecar }) {
        const probes = wallProbes(sidecar, GAP);
        if (!probes.length) return ["there is no wall to try"];
        return probes
          .filter((_, index) => !(pushed[index] < GAP + 0.01))
          .map(({ node, from, way }) => `${node} lets the player from ${shown(from)} out along ${shown(way)}`);
      },
    },
    navmesh: {
      applies: has("navmesh"),
      faults: [
        [fault.cutNavmesh, /no path to door_/],
        [fault.flatNavmesh, /no path to stairs_0 top/, "storeys"],
      ],
      problems: ({ reached }, { sidecar }) =>
        landmarks(sidecar)
          .filter(({ at }, index) => !reached[index] || distance(reached[index], at) > 0.05)
          .map(({ name }) => `there is no path to ${name}`),
    },
    // The docs' NavigationAgent3D steers a body by the navmesh, past the colliders.
    agent: {
      applies: collidesWith("navmesh"),
      faults: [
        [fault.cutNavmesh, /stopped at/],
        [fault.flatNavmesh, /on the way to the exit/, "storeys"],
        [fault.walledUpRoom, /stopped at/],
      ],
      problems: ({ chased }, level) => tourProblems(chased, level),
    },
  },
};
