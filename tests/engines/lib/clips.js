// What a prop should look like while a clip plays, worked out from its source models and not from the level.

import { dirname, resolve } from "node:path";
import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import { io, worldTriangles } from "./gltf.js";

const SETTERS = { translation: "setTranslation", rotation: "setRotation", scale: "setScale" };

/** A prop's own model and those of its set: the node that each one's clips are named after, its file and its place. */
export function modelsOf({ spec, specPath }, prop) {
  const [rule, path] = [spec.props[prop.name], (file) => resolve(dirname(specPath), file)];
  const own = prop.model
    ? [{ owner: prop.node, path: path(prop.extras.shown ?? prop.model), place: new Matrix4() }]
    : [];
  const members = (rule.with ?? []).map(({ model, offset = [0, 0, 0], rotation = 0, scale = 1 }, index) => ({
    owner: prop.node.replace(/_prop$/, `__${index}_member`),
    path: path(model),
    place: new Matrix4()
      .makeRotationY((rotation * Math.PI) / 180)
      .scale(new Vector3(scale, scale, scale))
      .setPosition(new Vector3(...offset).divideScalar(rule.scale ?? 1)),
  }));
  return [...own, ...members];
}

export const clipsIn = async (path) =>
  (await io.read(path))
    .getRoot()
    .listAnimations()
    .map((clip) => clip.getName());

/** Only at a keyframe is a spline the same in every importer, so that is where it must be asked for. */
function sample(channel, time) {
  const sampler = channel.getSampler();
  const [times, kind] = [[...sampler.getInput().getArray()], sampler.getInterpolation()];
  const key = Math.max(
    0,
    times.findLastIndex((start) => start <= time),
  );
  const value = (index) => sampler.getOutput().getElement(kind === "CUBICSPLINE" ? 3 * index + 1 : index, []);
  if (kind === "STEP" || times[key] >= time || key === times.length - 1) return value(key);
  if (kind === "CUBICSPLINE") throw new Error(`the spline has no keyframe at ${time} s`);
  const [from, to, share] = [value(key), value(key + 1), (time - times[key]) / (times[key + 1] - times[key])];
  if (channel.getTargetPath() === "rotation")
    return new Quaternion(...from).slerp(new Quaternion(...to), share).toArray();
  return from.map((start, axis) => start + (to[axis] - start) * share);
}

/** The corners of a model's triangles, at rest or `time` seconds into a clip. */
export async function posedCorners({ path, place }, clip, time) {
  const root = (await io.read(path)).getRoot();
  const playing = root.listAnimations().find((other) => other.getName() === clip);
  for (const channel of playing?.listChannels() ?? [])
    channel.getTargetNode()[SETTERS[channel.getTargetPath()]](sample(channel, time));
  const corners = (node) => (node.getMesh()?.listPrimitives() ?? []).flatMap((one) => worldTriangles(node, one).flat());
  return root
    .listNodes()
    .flatMap(corners)
    .map((at) => new Vector3(...at).applyMatrix4(place).toArray());
}

export function boundsOf(corners, matrix) {
  const { min, max } = new Box3().setFromPoints(corners.map((at) => new Vector3(...at).applyMatrix4(matrix)));
  return { min: min.toArray(), max: max.toArray() };
}
