// Checks that hold in any importer, on what it made of a level.
//
// An importer reports `nodes: [{ name, parent, position, extras, light, mesh }]`, in the world and in glTF's frame.
// `mesh` is there if the node draws triangles: `{ triangles, min, max, material: { name, opaque, texture, normal } }`.
// A texture is `{ name, width }`, with a width of 0 if the image didn't decode.

import { parse } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as fault from "./faults.js";
import { has } from "./levels.js";
import { propChecks } from "./props.js";
import { distance, flightBox, point, shown } from "./space.js";

/** Metres. Godot stores a prop's positions as 16-bit fractions of its size. */
const TOLERANCE = 0.002;
const BUILT_IN = ["flagstone", "cobblestone", "brick", "planks", "dirt", "marble", "rock", "water"];

export const isStructure = (name) => /_(floor|walls|ceiling|trim|steps)$/.test(name);
const named = (nodes, name) => nodes.find((node) => node.name === name);

/** A room's node is at the middle of its rect, even where a pillar moves its `center`. */
function middleOf({ map }, { rect, center, outlines }) {
  if (!outlines.length) return center;
  return { x: (rect.x + rect.width / 2) * map.cell_size, y: center.y, z: (rect.z + rect.depth / 2) * map.cell_size };
}

const names = {
  faults: [
    [fault.renamedRoom, /no node room_1/],
    [fault.movedDoor, /door_0 is at/],
    [fault.movedKey, /key_0 is at/, "storeys"],
  ],
  problems({ nodes }, { sidecar }) {
    const { rooms, corridors, doors, stairs, keys, props } = sidecar;
    return [...rooms, ...corridors, ...doors, ...stairs, ...keys, ...props].flatMap((entry) => {
      const [node, place] = [named(nodes, entry.node), entry.center ? middleOf(sidecar, entry) : entry.position];
      if (!node) return [`there is no node ${entry.node}`];
      if (!place || distance(node.position, point(place)) < TOLERANCE) return [];
      return [`${entry.node} is at ${shown(node.position)}, not ${shown(point(place))}`];
    });
  },
};

const extras = {
  faults: [
    [fault.noExtras, /room_1 has id = undefined/],
    [fault.seedAsNumber, /level has seed/, "names"],
    [fault.noRoleExtras, /has gold = undefined/, "storeys"],
    [fault.unlockedDoor, /has key = -1/, "storeys"],
    [fault.keyOfNoRoom, /key_0 has room = undefined/, "storeys"],
  ],
  problems({ nodes }, { sidecar, spec }) {
    const expected = [
      ["level", { name: sidecar.name, seed: sidecar.seed, ...sidecar.extras, ...spec.extras }],
      ...sidecar.rooms.map(({ node, id, role, storey, extras }) => [node, { id, role, storey, ...extras }]),
      ...sidecar.rooms.map(({ node, role }) => [node, spec.roles?.[role]?.extras ?? {}]),
      ...sidecar.corridors.map(({ node, id, storey }) => [node, { id, storey }]),
      ...sidecar.stairs.map(({ node, id, rooms }) => [node, { id, storey: sidecar.rooms[rooms[0]].storey }]),
      ...sidecar.doors.map(({ node, id, room, corridor, key }) => [node, { id, room, corridor, key }]),
      ...sidecar.keys.map(({ node, id, room }) => [node, { id, room }]),
      ...sidecar.props.map(({ node, name, extras }) => [node, { prop: name, ...extras, ...spec.props[name].extras }]),
    ];
    return expected.flatMap(([name, values]) => {
      const seen = named(nodes, name)?.extras ?? {};
      const wrong = Object.entries(values).filter(
        ([key, value]) => !isDeepStrictEqual(seen[key], structuredClone(value)),
      );
      return wrong.map(
        ([key, value]) => `${name} has ${key} = ${JSON.stringify(seen[key])}, not ${JSON.stringify(value)}`,
      );
    });
  },
};

function materialProblems(material, name, spec) {
  // A name that an importer would alter or act on is written with a hash after it.
  if (/^\w+$/.test(name) && !material.name.startsWith(name)) return [`the material ${material.name}, not ${name}`];
  const own = spec.materials?.[name] ?? {};
  const isReplaced = ["rock", "water"].includes(name) && spec.materials?.[name];
  const base = own.base ?? (BUILT_IN.includes(name) && !isReplaced ? name : undefined);
  if (material.glows !== Boolean(own.emissive)) return [own.emissive ? "no glow" : "a glow that its spec doesn't name"];
  const images = { texture: own.texture ?? base, normal: own.normal, roughness: own.orm, metal: own.orm };
  return Object.entries(images).flatMap(([slot, file]) => {
    const image = material[slot];
    if (!file) return image ? [`a ${slot} that its spec doesn't name`] : [];
    return image?.width > 0 && image.name.includes(parse(file).name) ? [] : [`no ${slot} from ${file}`];
  });
}

const materials = {
  faults: [
    [fault.noTexture, /no texture from/],
    [fault.wrongMaterial, /the material brick/],
    [fault.noNormalMap, /no normal from/, "art"],
    [fault.noOrm, /no roughness from/, "art"],
    [fault.noGlow, /no glow/, "art"],
  ],
  problems({ nodes }, { sidecar, spec }) {
    const floors = sidecar.rooms.flatMap((room) => {
      const floor = named(nodes, `${room.node}_floor`);
      if (floor?.parent !== room.node || !floor.mesh?.material) return [`${room.node} has no floor with a material`];
      return materialProblems(floor.mesh.material, room.material, spec).map(
        (problem) => `${floor.name} has ${problem}`,
      );
    });
    const structure = nodes.filter((node) => isStructure(node.name) && node.mesh);
    return [
      ...floors,
      ...structure.filter((node) => !node.mesh.material?.opaque).map((node) => `${node.name} is not opaque`),
    ];
  },
};

const geometry = {
  faults: [
    [fault.visibleHelper, /triangles are drawn/],
    [fault.stretchedLevel, /bounds' max/],
  ],
  problems({ nodes }, { sidecar }) {
    const meshes = nodes.flatMap((node) => node.mesh ?? []);
    const [drawn, counted] = [meshes.reduce((sum, mesh) => sum + mesh.triangles, 0), sidecar.metrics.triangles];
    const problems = drawn === counted ? [] : [`${drawn} triangles are drawn, not ${counted}`];
    for (const end of ["min", "max"]) {
      const seen = [0, 1, 2].map((axis) => Math[end](...meshes.map((mesh) => mesh[end][axis])));
      const stated = point(sidecar.bounds[end]);
      if (!(distance(seen, stated) < TOLERANCE))
        problems.push(`the bounds' ${end} is ${shown(seen)}, not ${shown(stated)}`);
    }
    return problems;
  },
};

const steps = {
  applies: has("storeys"),
  faults: [[fault.shiftedFlight, /stairs_0 has its min at/, "storeys"]],
  problems({ nodes }, { sidecar }) {
    if (!sidecar.stairs.length) return ["there is no flight"];
    return sidecar.stairs.flatMap((flight) => {
      const mesh = named(nodes, `${flight.node}_steps`)?.mesh;
      if (!mesh) return [`${flight.node} shows no steps`];
      return Object.entries(flightBox(sidecar, flight))
        .filter(([end, at]) => !(distance(mesh[end], at) < TOLERANCE))
        .map(([end, at]) => `${flight.node} has its ${end} at ${shown(mesh[end])}, not ${shown(at)}`);
    });
  },
};

export const sceneChecks = { names, extras, materials, geometry, steps, ...propChecks };
