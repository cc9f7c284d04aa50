// How much longer than a clear straight line a path comes out in three-pathfinding, which searches from the middle of
// one triangle to the next and so is the first to suffer from slivers.

import { BufferAttribute, BufferGeometry, Triangle, Vector3 } from "three";
import { Pathfinding } from "three-pathfinding";

/** Metres between the points at which a line is checked to lie on the navmesh. */
const STEP = 0.05;

export function pathfinder(triangles) {
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(new Float32Array(triangles.flat(2)), 3));
  const finder = new Pathfinding();
  finder.setZoneData("level", Pathfinding.createZone(geometry));
  const shapes = triangles.map((corners) => new Triangle(...corners.map((corner) => new Vector3(...corner))));
  let last = shapes[0];
  const isOn = (at) => {
    if (!last?.containsPoint(at)) last = shapes.find((shape) => shape.containsPoint(at));
    return Boolean(last);
  };
  return {
    /** The path's length over the line's: undefined unless the line is clear, and Infinity with no path. */
    detour(start, goal) {
      const [from, to] = [new Vector3(...start), new Vector3(...goal)];
      const steps = Math.ceil(from.distanceTo(to) / STEP);
      for (let step = 0; step <= steps; step++) if (!isOn(from.clone().lerp(to, step / steps))) return undefined;
      const path = finder.findPath(from, to, "level", finder.getGroup("level", from));
      const length = path?.reduce((sum, at, index) => sum + at.distanceTo(path[index - 1] ?? from), 0);
      return (length ?? Infinity) / from.distanceTo(to);
    },
  };
}

/** The detours between points of each room that are in sight of each other and 2 m or more apart, in order. */
export function detoursInRooms(finder, sidecar, pairs) {
  // A fixed sequence that fills a square evenly.
  let count = 0;
  const spot = ({ x, z, width, depth }) => {
    count += 1;
    const [u, v] = [0.7548776662, 0.569840291].map((step) => (count * count * step) % 1);
    return [(x + u * width) * sidecar.map.cell_size, 0, (z + v * depth) * sidecar.map.cell_size];
  };
  const ends = sidecar.rooms.flatMap(({ rect }) => Array.from({ length: pairs }, () => [spot(rect), spot(rect)]));
  return ends
    .filter(([a, b]) => Math.hypot(a[0] - b[0], a[2] - b[2]) >= 2)
    .map(([a, b]) => finder.detour(a, b))
    .filter((detour) => detour !== undefined)
    .sort((a, b) => a - b);
}
