// Runs in Chromium: loads a level with three.js and reports what came of it.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const SIZE = 512;
const renderer = new THREE.WebGLRenderer({ alpha: true });
const target = new THREE.WebGLRenderTarget(SIZE, SIZE);

function describe(node) {
  const image = (texture) => texture && { name: texture.name, width: texture.image.width };
  const position = node.getWorldPosition(new THREE.Vector3()).toArray();
  const entry = {
    name: node.name,
    parent: node.parent?.name,
    position,
    extras: node.userData,
    light: node.isPointLight,
  };
  if (!node.isMesh) return entry;
  const { min, max } = new THREE.Box3().setFromObject(node, true);
  const { name, transparent, map, normalMap, roughnessMap, metalnessMap, emissive } = node.material;
  const material = {
    name,
    opaque: !transparent,
    glows: emissive?.getHex() > 0,
    texture: image(map),
    normal: image(normalMap),
    roughness: image(roughnessMap),
    metal: image(metalnessMap),
  };
  const triangles = (node.geometry.index ?? node.geometry.attributes.position).count / 3;
  return { ...entry, mesh: { triangles, min: min.toArray(), max: max.toArray(), material } };
}

/** The floor cells that stay black in a picture of their storey from above. */
function undrawn(scene, cells, extent) {
  const pixels = new Uint8Array(4 * SIZE * SIZE);
  const lit = new THREE.Scene().add(scene, new THREE.AmbientLight(0xffffff, 3));
  return [...Map.groupBy(cells, (cell) => cell.at[1])].flatMap(([y, storey]) => {
    // From under the lintels, and not as far as the storey below.
    const camera = new THREE.OrthographicCamera(0, extent, 0, -extent, 0, 2);
    camera.position.y = y + 1.5;
    camera.rotation.x = -Math.PI / 2;
    renderer.setRenderTarget(target);
    renderer.render(lit, camera);
    renderer.readRenderTargetPixels(target, 0, 0, SIZE, SIZE, pixels);
    return storey.filter(({ at: [x, , z] }) => {
      const index = 4 * (SIZE * Math.floor(SIZE * (1 - z / extent)) + Math.floor((SIZE * x) / extent));
      return pixels.subarray(index, index + 3).every((channel) => channel === 0);
    });
  });
}

/** Rays from each eye, spread evenly over a sphere, and how far each goes to a front face of the building. */
function rays(scene, eyes, count) {
  const caster = new THREE.Raycaster();
  const meshes = scene.getObjectsByProperty("isMesh", true);
  return eyes.flatMap((eye, turn) =>
    Array.from({ length: count }, (_, index) => {
      const way = new THREE.Vector3().setFromSphericalCoords(
        1,
        Math.acos(1 - (2 * index + 1) / count),
        2.39996 * index + turn + 1,
      );
      caster.set(new THREE.Vector3(...eye), way);
      return { eye, way: way.toArray(), length: caster.intersectObjects(meshes, false)[0]?.distance };
    }),
  );
}

export async function observe({ url, cells, extent, eyes }) {
  const { scene } = await new GLTFLoader().loadAsync(url);
  scene.updateMatrixWorld();
  const nodes = [];
  scene.children[0].traverse((node) => nodes.push(describe(node)));
  for (const { name } of nodes) if (name.endsWith("_prop")) scene.getObjectByName(name).removeFromParent();
  return { nodes, rays: rays(scene, eyes, 200), undrawn: undrawn(scene, cells, extent) };
}
