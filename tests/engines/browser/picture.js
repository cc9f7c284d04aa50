// Runs in Chromium: draws a level with no light but its own.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const renderer = new THREE.WebGLRenderer();

/** A PNG, in base 64. */
export async function draw({ model, eye, target, fov, width, height }) {
  const { scene } = await new GLTFLoader().loadAsync(model);
  const camera = new THREE.PerspectiveCamera(fov, width / height);
  camera.position.set(...eye);
  camera.lookAt(...target);
  renderer.setSize(width, height);
  renderer.render(scene, camera);
  return renderer.domElement.toDataURL().split(",")[1];
}
