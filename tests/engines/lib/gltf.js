// Reading and rewriting models, with glTF-Transform.

import { Logger, NodeIO, Primitive } from "@gltf-transform/core";
import { KHRONOS_EXTENSIONS } from "@gltf-transform/extensions";
import { Matrix4, Vector3 } from "three";

export const io = new NodeIO().registerExtensions(KHRONOS_EXTENSIONS).setLogger(new Logger(Logger.Verbosity.ERROR));

/** A primitive's triangles, each three points in the world. */
export function worldTriangles(node, primitive) {
  if (primitive.getMode() !== Primitive.Mode.TRIANGLES) return [];
  const [matrix, positions] = [new Matrix4().fromArray(node.getWorldMatrix()), primitive.getAttribute("POSITION")];
  const indices =
    primitive.getIndices()?.getArray() ?? Array.from({ length: positions.getCount() }, (_, index) => index);
  const corner = (index) => new Vector3(...positions.getElement(indices[index], [])).applyMatrix4(matrix).toArray();
  return Array.from({ length: indices.length / 3 }, (_, index) => [0, 1, 2].map((k) => corner(3 * index + k)));
}

/** The triangles of a file, from the primitives that `wanted` accepts, given each and its node. */
export async function readTriangles(path, wanted = () => true) {
  const nodes = (await io.read(path)).getRoot().listNodes();
  const primitives = (node) =>
    node
      .getMesh()
      ?.listPrimitives()
      .filter((primitive) => wanted(primitive, node)) ?? [];
  return nodes.flatMap((node) => primitives(node).flatMap((primitive) => worldTriangles(node, primitive)));
}

export const middle = ([a, b, c]) => a.map((value, axis) => (value + b[axis] + c[axis]) / 3);
