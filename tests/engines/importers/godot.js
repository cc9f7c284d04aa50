// Godot 4, headless. The editor imports the levels, then a game loads each with the script in docs/godot.md.

import { existsSync, writeFileSync } from "node:fs";

import { bake } from "../lib/bake.js";
import * as fault from "../lib/faults.js";
import { io, worldTriangles } from "../lib/gltf.js";
import {
  CASES,
  COLLISION_FILE,
  has,
  KIT_CASES,
  MODULAR_CASES,
  modelPath,
  removable,
  sidecarPath,
} from "../lib/levels.js";
import { importProject } from "../lib/project.js";
import { shownFor } from "../lib/props.js";
import { isStructure, sceneChecks } from "../lib/scene.js";
import { distance, gateProbes, inRoom, landmarks, point, shown, stops, WALKER, wallProbes } from "../lib/space.js";
import { readJson } from "../lib/tools.js";

/** Metres between the walker and a wall before it is pushed at it. */
const GAP = 0.05;
/** Metres between the walker and a locked doorway before it is pushed at it. */
const RUN_UP = 0.3;
/** Metres from a door or key at which a body has reached it. */
const ARM = 0.5;
const CLASSES = ["Node3D", "MeshInstance3D", "StaticBody3D", "CollisionShape3D", "NavigationRegion3D", "OmniLight3D"];

const collides = (spec) => spec.export?.collision !== false;
const collidesWith = (table) => (spec) => collides(spec) && has(table)(spec);
const fillsLock = (rule) => rule.place === "lock" && rule.solid && rule.stretch;
/** For a check that takes the building to be generated. */
const withoutKit = (check) => ({ ...check, applies: (spec) => !spec.kit && (check.applies?.(spec) ?? true) });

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
    sidecar: project.resource(sidecarPath(level)),
    walker: WALKER,
    markers: level.sidecar.props.filter((prop) => !prop.model).map((prop) => prop.name),
    keys: level.sidecar.keys.length,
    // The docs' script has to take the locks away.
    removable: removable(level)
      .filter(({ name }) => level.spec.props[name].place !== "lock")
      .map((prop) => prop.node),
    route: wants("walk") ? await route(level) : [],
    gates: wants("gates") ? gateProbes(level.sidecar, RUN_UP) : [],
    probes: wants("walls") ? wallProbes(level.sidecar, GAP) : [],
    landmarks: wants("navmesh") ? landmarks(level.sidecar).map(({ at }) => at) : [],
    stops: wants("agent") ? (await route(level)).map((corners) => corners.at(-1)) : [],
  };
}

export async function observe(levels, folder, physics) {
  const project = importProject(folder, { physics });
  // The editor's log doesn't say which level a line is about.
  const { importLog } = project;

  async function play(level) {
    const [taskPath, resultPath] = [`${sidecarPath(level)}.task`, `${sidecarPath(level)}.seen`];
    writeFileSync(taskPath, JSON.stringify(await task(level, project)));
    // A fixed rate runs frames as fast as it can. The limit on frames ends a script that has failed.
    const log = project.headless(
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
  cases: [...CASES, ...KIT_CASES, ...MODULAR_CASES],
  builds: [["--engine", "godot"]],
  // Recast finds the route in the file of colliders.
  modularBuilds: [["--engine", "godot", ...COLLISION_FILE]],
  observe,
  checks: {
    log: { faults: [[fault.corruptImage, /^import: .*Couldn't load image/]], problems: ({ log }) => log },
    ...sceneChecks,
    materials: withoutKit({
      ...sceneChecks.materials,
      faults: [...sceneChecks.materials.faults, [fault.alphaInName, /not opaque/, "names"]],
    }),
    steps: withoutKit(sceneChecks.steps),
    props: withoutKit(sceneChecks.props),
    seams: withoutKit({ faults: [[fault.squareTangents, /vertices moved/]], problems: movedVertices }),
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
        [fault.barrelsInDoorways, /stopped at/, "furnished"],
        [fault.gateOfNoKey, /stopped at/, "furnished"],
        [fault.renamedLeaf, /stopped at/, "kit"],
        [fault.stepsForRamp, /on the way to the exit/, "storeys"],
        [fault.liddedShaft, /on the way to the exit/, "storeys"],
      ],
      problems: ({ walked }, level) => tourProblems(walked, level),
    },
    walls: {
      applies: collidesWith("walls"),
      faults: [
        [fault.ghostWalls, /room_1 lets the player/],
        [fault.ghostWalls, /room_1 lets the player/, "caves"],
      ],
      problems({ pushed }, { sidecar }) {
        const probes = wallProbes(sidecar, GAP);
        if (!probes.length) return ["there is no wall to try"];
        return probes
          .filter(({ give }, index) => !(pushed[index] < GAP + give + 0.01))
          .map(({ node, from, way }) => `${node} lets the player from ${shown(from)} out along ${shown(way)}`);
      },
    },
    gates: {
      applies: (spec) => collides(spec) && Boolean(spec.kit?.leaf || Object.values(spec.props ?? {}).some(fillsLock)),
      faults: [
        [fault.unstretchedGate, /door_\d+ is locked, and lets the player/, "wide_gate"],
        [fault.ghostLeaf, /door_\d+ is locked, and lets the player/, "kit"],
      ],
      problems({ forced }, { sidecar, spec }) {
        const probes = gateProbes(sidecar, RUN_UP);
        if (!probes.length) return ["there is no locked door to try"];
        // A leaf hangs within its frame, as far back as the middle.
        const recess = (node) => (spec.kit?.leaf ? sidecar.doors.find((door) => door.node === node).thickness / 2 : 0);
        return probes
          .filter(({ node }, index) => !(forced[index] < RUN_UP + GAP + recess(node)))
          .map(({ node, from }) => `${node} is locked, and lets the player from ${shown(from)} through`);
      },
    },
    solids: {
      applies: collidesWith("props"),
      faults: [[fault.ghostBarrel, /barrel_0_prop stops no body/, "furnished"]],
      problems: ({ nodes, colliders }, { sidecar, spec }) =>
        sidecar.props.flatMap((prop) => {
          const collider = colliders[prop.node];
          if (!spec.props[prop.name].solid) return collider ? [`${prop.node} stops a body`] : [];
          if (!collider) return [`${prop.node} stops no body`];
          const { min, max } = shownFor(nodes, prop);
          const within = (axis) => collider.min[axis] < min[axis] + 0.01 && collider.max[axis] > max[axis] - 0.01;
          return [0, 1, 2].every(within) ? [] : [`${prop.node} sticks out of its collider`];
        }),
    },
    // The docs' script puts a scene on each marker.
    markers: {
      applies: (spec) => Object.values(spec.props ?? {}).some((rule) => !rule.model),
      faults: [[fault.turnedMarker, /no scene on room_0_enemy_0_prop/, "furnished"]],
      problems: ({ swapped }, { sidecar }) =>
        sidecar.props
          .filter((prop) => !prop.model)
          .filter(
            ({ position, forward }) =>
              !swapped.some(
                ({ at, front }) => distance(at, point(position)) < 0.001 && distance(front, point(forward)) < 0.001,
              ),
          )
          .map(({ node }) => `there is no scene on ${node}, facing its way`),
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
