// Rewriting a level's files, for lib/faults.js.

import { existsSync } from "node:fs";
import { BoxGeometry } from "three";
import { io, worldTriangles } from "./gltf.js";
import { modelPath, navmeshPath } from "./levels.js";

export async function edit(level, change, path = modelPath(level)) {
  const document = await io.read(path);
  const root = document.getRoot();
  // Godot's suffixes aside.
  const node = (name) => root.listNodes().find((other) => other.getName().split("-")[0] === name);
  const primitive = (name) => node(name).getMesh().listPrimitives()[0];
  const accessor = (type, array) =>
    document.createAccessor().setType(type).setArray(array).setBuffer(root.listBuffers()[0]);
  const setTriangles = (name, rewrite) => {
    const indices = [...primitive(name).getIndices().getArray()];
    const triangles = worldTriangles(node(name), primitive(name));
    const kept = triangles.flatMap((corners, index) => rewrite(indices.slice(3 * index, 3 * index + 3), corners));
    primitive(name).setIndices(accessor("SCALAR", new Uint32Array(kept)));
  };
  const addBox = (name, center, size, material) => {
    const box = new BoxGeometry(...size);
    const faces = document.createPrimitive().setIndices(accessor("SCALAR", box.index.array)).setMaterial(material);
    faces.setAttribute("POSITION", accessor("VEC3", box.attributes.position.array));
    node("level").addChild(
      document.createNode(name).setMesh(document.createMesh().addPrimitive(faces)).setTranslation(center),
    );
  };
  change({ document, root, node, primitive, setTriangles, addBox });
  await io.write(path, document);
}

export const editNavmesh = (level, change) =>
  edit(level, change, existsSync(navmeshPath(level)) ? navmeshPath(level) : undefined);
