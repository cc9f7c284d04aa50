// Checks of props and lights that hold in any importer. lib/scene.js describes the report that they read.

import { dirname, resolve } from "node:path";
import { Matrix4, Vector3 } from "three";
import { modelsOf, posedCorners } from "./clips.js";
import * as fault from "./faults.js";
import { io, readTriangles } from "./gltf.js";
import { has, isLit } from "./levels.js";
import { isCarved } from "./outlines.js";
import { distance, isFloor, moved, point, shown } from "./space.js";

/** Metres. */
const TOLERANCE = 0.005;
const ENDS = ["min", "max"];

const models = new Map();

/** As its author saved it, or if that isn't plain glTF, the file that its rule's `extras.shown` names. */
async function sourceModel({ specPath }, prop) {
  const path = resolve(dirname(specPath), prop.extras.shown ?? prop.model);
  if (!models.has(path)) {
    const textured = (await io.read(path)).getRoot().listTextures().length > 0;
    models.set(path, { corners: (await readTriangles(path)).flat(), textured });
  }
  return models.get(path);
}

/** From the prop's frame, whose +Z is its `forward`, to the world. */
function inWorld(prop, scale = 1) {
  const matrix = new Matrix4().makeRotationY(Math.atan2(prop.forward.x, prop.forward.z));
  matrix.scale(new Vector3(scale, scale, scale)).setPosition(...point(prop.position));
  return (at) => new Vector3(...at).applyMatrix4(matrix).toArray();
}

const extreme = (end, points) => [0, 1, 2].map((axis) => Math[end](...points.map((at) => at[axis])));

function below(nodes, name) {
  return nodes.filter((node) => node.parent === name).flatMap((node) => [node, ...below(nodes, node.name)]);
}

/** The meshes that the importer shows for a prop, and their bounds. */
export function shownFor(nodes, prop) {
  const meshes = below(nodes, prop.node).flatMap((node) => node.mesh ?? []);
  const [min, max] = ENDS.map((end) =>
    extreme(
      end,
      meshes.map((mesh) => mesh[end]),
    ),
  );
  return { meshes, min, max };
}

/** A stretched prop is as wide and as high as its door's opening. */
function openingProblems(seen, { position, forward, width, height }) {
  const [across, middle] = forward.x ? [2, position.z] : [0, position.x];
  const spans = ENDS.flatMap((end) => [seen[end][across], seen[end][1]]);
  const opening = [middle - width / 2, position.y, middle + width / 2, position.y + height];
  return distance(spans, opening) < TOLERANCE ? [] : [`spans ${shown(spans)}, and its opening ${shown(opening)}`];
}

async function modelProblems(nodes, level, prop) {
  const rule = level.spec.props[prop.name];
  const seen = shownFor(nodes, prop);
  if (!rule.model) return seen.meshes.length ? ["is a marker, and shows a mesh"] : [];
  const { corners: own, textured } = await sourceModel(level, prop);
  const members = modelsOf(level, prop).slice(1);
  const corners = own.concat(...(await Promise.all(members.map((member) => posedCorners(member)))));
  const triangles = seen.meshes.reduce((sum, mesh) => sum + mesh.triangles, 0);
  if (3 * triangles !== corners.length) return [`shows ${triangles} triangles, not ${corners.length / 3}`];
  if (textured && !seen.meshes.every(({ material }) => material?.texture?.width > 0)) return ["has lost its texture"];
  if (rule.stretch) return openingProblems(seen, level.sidecar.doors[prop.door]);
  const placed = corners.map(inWorld(prop, rule.scale));
  return ENDS.filter((end) => !(distance(seen[end], extreme(end, placed)) < TOLERANCE)).map(
    (end) => `has its ${end} at ${shown(seen[end])}, not ${shown(extreme(end, placed))}`,
  );
}

/** Points a centimetre or less apart across the back of a prop's model, in the world. */
async function backOf(level, prop) {
  const { corners } = await sourceModel(level, prop);
  const [[left, , back], [right]] = ENDS.map((end) => extreme(end, corners));
  const { scale = 1 } = level.spec.props[prop.name];
  const steps = Math.ceil(100 * scale * (right - left));
  // A hair short of its ends, which may be in line with a corner or a jamb.
  const share = (step) => Math.min(Math.max(step / steps, 0.001), 0.999);
  const across = Array.from({ length: steps + 1 }, (_, step) => left + (right - left) * share(step));
  return across.map((x) => inWorld(prop, scale)([x, 0, back]));
}

async function footingProblems(level, prop) {
  const { sidecar, spec } = level;
  const [rule, host] = [spec.props[prop.name], sidecar.rooms[prop.room] ?? sidecar.corridors[prop.corridor]];
  const height = prop.position.y - host.storey * sidecar.map.storey_height;
  if (Math.abs(height - (rule.elevation ?? 0)) > TOLERANCE) return [`is ${height} m above its floor`];
  if (rule.place !== "wall" || !rule.model) return [];
  const back = await backOf(level, prop);
  const hasFloor = (metres) => (at) => isFloor(sidecar, host.storey, moved(at, point(prop.forward), metres));
  // A wall that curves can touch only a part of it.
  const loose = back.filter(hasFloor(-TOLERANCE)).length;
  const touches = isCarved(host) ? loose < back.length : loose === 0;
  return touches && back.every(hasFloor(TOLERANCE)) ? [] : [`has its back at ${shown(back[0])}, not against a wall`];
}

const props = {
  applies: has("props"),
  faults: [
    [fault.turnedTorch, /torch_0_prop has its (min|max) at/, "lit"],
    [fault.sunkenBarrel, /barrel_0_prop has its min at/, "lit"],
    [fault.torchOffTheWall, /torch_0_prop .* not against a wall/, "lit"],
    [fault.torchOffTheWall, /torch_0_prop .* not against a wall/, "caves"],
    [fault.floatingBarrel, /barrel_0_prop is 0.1 m above/, "lit"],
    [fault.noLid, /chest_0_prop shows \d+ triangles/, "lit"],
    [fault.unstretchedGate, /gate_\d+_prop spans/, "wide_gate"],
    [fault.untexturedProps, /has lost its texture/, "kenney"],
  ],
  async problems({ nodes }, level) {
    const { sidecar, spec } = level;
    const unused = Object.keys(spec.props).filter((name) => !sidecar.props.some((prop) => prop.name === name));
    const problems = unused.map((name) => `there is no ${name}`);
    for (const prop of sidecar.props) {
      const found = [...(await modelProblems(nodes, level, prop)), ...(await footingProblems(level, prop))];
      problems.push(...found.map((problem) => `${prop.node} ${problem}`));
    }
    return problems;
  },
};

const lights = {
  applies: isLit,
  faults: [
    [fault.movedLight, /torch_0_prop has no light at/, "lit"],
    [fault.noLights, /0 lights, not/, "lit"],
  ],
  problems({ nodes }, { sidecar, spec }) {
    const count = nodes.filter((node) => node.light).length;
    if (count !== sidecar.metrics.lights) return [`there are ${count} lights, not ${sidecar.metrics.lights}`];
    const place = (prop) => inWorld(prop)(spec.props[prop.name].light.offset);
    const shines = (prop) =>
      below(nodes, prop.node).some((node) => node.light && distance(node.position, place(prop)) < TOLERANCE);
    return sidecar.props.flatMap((prop) => {
      const { light } = spec.props[prop.name];
      if (!light) return [];
      const alike = sidecar.props.filter((other) =>
        ["name", "room", "corridor"].every((key) => other[key] === prop[key]),
      );
      const [lit, wanted] = [alike.filter(shines).length, Math.min(alike.length, light.most ?? Infinity)];
      if (lit > wanted) return [`${prop.node} is among ${lit} props with a light, not ${wanted}`];
      return lit === wanted || shines(prop) ? [] : [`${prop.node} has no light at ${shown(place(prop))}`];
    });
  },
};

export const propChecks = { props, lights };
