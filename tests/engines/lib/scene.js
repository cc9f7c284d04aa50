// Checks that hold in any importer, on what it made of a level.
//
// An importer reports `nodes: [{ name, parent, position, extras, mesh }]`, in the world and in glTF's frame.
// `mesh` is there if the node draws triangles: `{ triangles, min, max, material: { name, opaque, texture, normal } }`.
// A texture is `{ name, width }`, with a width of 0 if the image didn't decode.

import { parse } from "node:path";
import * as fault from "./faults.js";
import { distance, point, shown } from "./space.js";

/** Metres. Godot stores positions as 16-bit fractions of a mesh's size. */
const TOLERANCE = 0.002;
const BUILT_IN = ["flagstone", "cobblestone", "brick", "planks", "dirt", "marble"];

const named = (nodes, name) => nodes.find((node) => node.name === name);

const names = {
  faults: [
    [fault.renamedRoom, /no node room_1/],
    [fault.movedDoor, /door_0 is at/],
  ],
  problems({ nodes }, { sidecar }) {
    const { rooms, corridors, doors, stairs, keys, props } = sidecar;
    return [...rooms, ...corridors, ...doors, ...stairs, ...keys, ...props].flatMap((entry) => {
      const [node, place] = [named(nodes, entry.node), entry.center ?? entry.position];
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
  ],
  problems({ nodes }, { sidecar, spec }) {
    const expected = [
      ["level", { name: sidecar.name, seed: sidecar.seed, ...sidecar.extras, ...spec.extras }],
      ...sidecar.rooms.map(({ node, id, role, storey, extras }) => [node, { id, role, storey, ...extras }]),
      ...[...sidecar.corridors, ...sidecar.doors].map(({ node, id }) => [node, { id }]),
      ...sidecar.props.map(({ node, extras }) => [node, extras]),
    ];
    return expected.flatMap(([name, values]) => {
      const seen = named(nodes, name)?.extras ?? {};
      const wrong = Object.entries(values).filter(([key, value]) => seen[key] !== value);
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
  const images = { texture: own.texture ?? (BUILT_IN.includes(name) ? name : undefined), normal: own.normal };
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
  ],
  problems({ nodes }, { sidecar, spec }) {
    const floors = sidecar.rooms.flatMap((room) => {
      const floor = named(nodes, `${room.node}_floor`);
      if (floor?.parent !== room.node || !floor.mesh?.material) return [`${room.node} has no floor with a material`];
      return materialProblems(floor.mesh.material, room.material, spec).map(
        (problem) => `${floor.name} has ${problem}`,
      );
    });
    const structure = nodes.filter((node) => /_(floor|walls|ceiling)$/.test(node.name) && node.mesh);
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

export const sceneChecks = { names, extras, materials, geometry };
