// Runs in Chromium: plays clips with the docs' script, and reports the nodes before and after.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

function nodes(scene) {
  const all = [];
  scene.updateMatrixWorld();
  scene.traverse((node) => {
    const entry = { name: node.name, parent: node.parent?.name };
    if (node.isMesh) {
      const { position } = node.geometry.attributes;
      const { min, max } = new THREE.Box3().setFromBufferAttribute(position.clone().applyMatrix4(node.matrixWorld));
      entry.mesh = { min: min.toArray(), max: max.toArray() };
    }
    all.push(entry);
  });
  return all;
}

export async function observe({ url, clips, time }) {
  const { playClip } = await import("/levels/play_clip.js");
  const level = await new GLTFLoader().loadAsync(url);
  const [before, mixer, missing] = [nodes(level.scene), new THREE.AnimationMixer(level.scene), []];
  for (const { owner, clip } of clips) {
    const name = `${owner}__${clip}_clip`;
    if (level.animations.some((other) => other.name === name)) playClip(level, mixer, owner, clip);
    else missing.push(name);
  }
  mixer.update(time);
  return { before, after: nodes(level.scene), missing };
}
