// What a player sees of each room in Godot, and how much of that is black.

import { mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { PNG } from "pngjs";
import { modelPath } from "./levels.js";
import { inOutline, toOutline } from "./outlines.js";
import { distance, onFlight, point } from "./space.js";

/** Metres: over the floor, from the walls, and from any solid prop's origin. */
const [EYE, INSET, CLEAR] = [1.6, 1.2, 1];
/** Godot's default camera, in a 16:9 window. */
const LENS = { fov: 75, width: 96, height: 54 };
/** A pixel with less sRGB luma than this, of 255, is black. */
const BLACK = 10;

/** Free places to stand, at a room's corners and the middles of its walls, or in a carved room on the way to them. */
function standpoints(sidecar, room) {
  const { rect, center } = room;
  const isRoomy = (at) => inOutline(room, at) && toOutline(room, at) > INSET / 2;
  const towards = (x, z) =>
    [1, 0.8, 0.6, 0.4].map((share) => [center.x + x * share, center.y, center.z + z * share]).find(isRoomy);
  const [halfWidth, halfDepth] = [rect.width, rect.depth].map((cells) => (cells * sidecar.map.cell_size) / 2 - INSET);
  const solids = sidecar.props.filter((prop) => prop.solid).map((prop) => point(prop.position));
  return [-1, 0, 1]
    .flatMap((x) => [-1, 0, 1].map((z) => towards(x * halfWidth, z * halfDepth)))
    .filter((at) => at && distance(at, point(center)) > 0)
    .filter((at) => !onFlight(sidecar, at) && solids.every((solid) => distance(solid, at) > CLEAR));
}

const furthest = (points, from) => points.reduce((a, b) => (distance(b, from) > distance(a, from) ? b : a));

/** Two shots across each room: inward, towards the rest of the level and so with most lights in view, and back. */
export function roomShots(level, project, renderer) {
  const { sidecar } = level;
  const middle = ["x", "y", "z"].map((axis) => (sidecar.bounds.min[axis] + sidecar.bounds.max[axis]) / 2);
  // The dot keeps Godot from importing the pictures.
  const folder = join(level.folder, ".pictures", renderer);
  mkdirSync(folder, { recursive: true });
  return sidecar.rooms.flatMap((room) => {
    const places = standpoints(sidecar, room);
    const inward = furthest(places, middle);
    return Object.entries({ inward, back: furthest(places, inward) }).map(([way, [x, y, z]]) => ({
      ...LENS,
      level,
      renderer,
      room: room.node,
      model: project.resource(modelPath(level)),
      picture: join(folder, `${basename(level.modelFile, ".glb")}_${room.node}_${way}.png`),
      eye: [x, y + EYE, z],
      target: [room.center.x, y + EYE, room.center.z],
    }));
  });
}

/** From 0 to 1. */
export function blackShare({ picture }) {
  const { width, height, data } = PNG.sync.read(readFileSync(picture));
  let black = 0;
  for (let at = 0; at < data.length; at += 4)
    if (0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2] < BLACK) black++;
  return black / (width * height);
}

const percent = (share) => `${(100 * share).toFixed(0)}%`;

/** The most of a lit room's picture that may be black: far corners and unlit doorways are. */
const SHADE = 0.4;

export function blackRooms(shots) {
  if (!shots.length) return ["there is no picture"];
  return shots
    .filter((shot) => !(blackShare(shot) < SHADE))
    .map((shot) => `${shot.room} is ${percent(blackShare(shot))} black in ${shot.renderer}: ${shot.picture}`);
}
