// Floors-only levels with a plain BSP and glTF-Transform. Usage: node_gltf_transform.mjs ITERATIONS LEVELS OUT
import fs from "node:fs";
import { Document, NodeIO } from "@gltf-transform/core";
import ROT from "rot-js";

const [iterations, levels] = process.argv.slice(2, 4).map(Number);
const out = process.argv[4];
const png = fs.readFileSync(new URL("floor.png", import.meta.url));
const draw = (low, high) => ROT.RNG.getUniformInt(low, high);

function rooms(x, z, w, d, left) {
  if (left === 0) return [[x, z, draw(w >> 1, w - 1), draw(d >> 1, d - 1)]];
  const cut = Math.round((Math.max(w, d) * draw(40, 60)) / 100);
  return w > d
    ? [...rooms(x, z, cut, d, left - 1), ...rooms(x + cut, z, w - cut, d, left - 1)]
    : [...rooms(x, z, w, cut, left - 1), ...rooms(x, z + cut, w, d - cut, left - 1)];
}

fs.mkdirSync(out, { recursive: true });
const io = new NodeIO();
for (let seed = 0; seed < levels; seed++) {
  ROT.RNG.setSeed(seed + 1);
  const rects = rooms(0, 0, 16 << ((iterations + 1) >> 1), 16 << (iterations >> 1), iterations);
  const doc = new Document(),
    buffer = doc.createBuffer(),
    scene = doc.createScene();
  const material = doc.createMaterial().setBaseColorTexture(doc.createTexture().setImage(png).setMimeType("image/png"));
  const data = (type, array) => doc.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  rects.forEach(([x, z, w, d], i) => {
    const corners = [
      [x, z],
      [x, z + d],
      [x + w, z + d],
      [x + w, z],
    ];
    const floor = doc
      .createPrimitive()
      .setMaterial(material)
      .setIndices(data("SCALAR", new Uint16Array([0, 1, 2, 0, 2, 3])))
      .setAttribute("POSITION", data("VEC3", new Float32Array(corners.flatMap(([a, b]) => [a, 0, b]))))
      .setAttribute("NORMAL", data("VEC3", new Float32Array(corners.flatMap(() => [0, 1, 0]))))
      .setAttribute("TEXCOORD_0", data("VEC2", new Float32Array(corners.flat())));
    scene.addChild(doc.createNode(`room_${i}_floor`).setMesh(doc.createMesh(`room_${i}_floor`).addPrimitive(floor)));
  });
  doc.getRoot().setDefaultScene(scene);
  fs.writeFileSync(`${out}/level_${seed}.glb`, await io.writeBinary(doc));
  fs.writeFileSync(`${out}/level_${seed}.json`, JSON.stringify({ seed, rooms: rects }));
}
