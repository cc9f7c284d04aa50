// Draws what a level's model doesn't: a diamond for a bare marker, and a box for a marker's or a prop's `size`.

import {
  BoxGeometry,
  Color,
  Group,
  InstancedMesh,
  Matrix4,
  MeshStandardMaterial,
  OctahedronGeometry,
  Vector3,
} from "three";

/** Metres. */
const [DIAMOND, THINNEST] = [0.4, 0.02];

/** @param {PropBox} box */
const isBare = ({ size: [width, , depth] }) => width === 0 && depth === 0;

/**
 * Takes a cube of side 1 about the origin to the box.
 * @param {PropBox} box
 */
export function placement(box) {
  const sides = isBare(box) ? [DIAMOND, 1.5 * DIAMOND, DIAMOND] : box.size;
  const size = new Vector3(...sides).max(new Vector3().setScalar(THINNEST));
  const [x, y, z] = box.foot;
  return new Matrix4()
    .makeRotationY((box.degrees * Math.PI) / 180)
    .scale(size)
    .setPosition(x, y + size.y / 2, z);
}

/** @param {PropBox[]} boxes */
export function markerMeshes(boxes) {
  const group = new Group();
  for (const alike of Map.groupBy(boxes, (box) => `${box.color} ${isBare(box)}`).values()) {
    const color = new Color(alike[0].color);
    // It glows a little, to show in an unlit room, and a model shows through it.
    const look = { color, emissive: color, emissiveIntensity: 0.5, transparent: true, depthWrite: false };
    const material = new MeshStandardMaterial({ ...look, opacity: isBare(alike[0]) ? 0.9 : 0.55 });
    const shape = isBare(alike[0]) ? new OctahedronGeometry(0.5) : new BoxGeometry();
    const mesh = new InstancedMesh(shape, material, alike.length);
    for (const [index, box] of alike.entries()) mesh.setMatrixAt(index, placement(box));
    group.add(mesh);
  }
  return group;
}
