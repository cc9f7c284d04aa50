// A navmesh that Recast bakes from the triangles that a player sees, or from the file of colliders, and paths over it.

import { init, NavMeshQuery } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import { readTriangles } from "./gltf.js";
import { collisionPath, modelPath, removable } from "./levels.js";
import { distance, floorCells, inRoom, onFlight, point, WALKER } from "./space.js";

/** Metres: a voxel's height, and the highest step. */
const [LAYER, STEP] = [0.05, 0.3];
const vector = ([x, y, z]) => ({ x, y, z });

/** What is drawn, less the props that stop nobody. A level for Godot adds its props' boxes, which a body must clear. */
function obstacles(level) {
  const passable = new Set(
    [...level.sidecar.props.filter((prop) => !prop.solid), ...removable(level)].map((prop) => prop.node),
  );
  const isPassable = (node) => node && (passable.has(node.getName()) || isPassable(node.getParentNode()));
  const wanted = (primitive, node) =>
    (primitive.getMaterial() || node.getName().includes("_body-")) && !isPassable(node);
  return readTriangles(modelPath(level), wanted);
}

/** A kit's steps may be too high to climb, so its level is baked from its colliders, with the locks open. */
function colliders(level) {
  const removed = new Set(removable(level).map((prop) => prop.node.replace(/_prop$/, "_body")));
  const stays = (name) => !removed.has(name) && !name.endsWith("_leaf");
  return readTriangles(collisionPath(level), (_, node) => stays(node.getName()));
}

export async function bake(level) {
  await init();
  const { sidecar } = level;
  const positions = (await (level.spec.kit ? colliders : obstacles)(level)).flat(2);
  // Recast loses up to two voxels on each side of a passage, so narrow ones need small voxels.
  const amongWalls = sidecar.doors.some((door) => door.width < 1.5) ? 0.04 : 0.1;
  // It also overrates a slanting gap by 6%. At this size the radius rounds up by as much.
  const cs = sidecar.props.some((prop) => prop.solid) ? 0.033 : amongWalls;
  const [min, max] = [point(sidecar.bounds.min), point(sidecar.bounds.max)];
  const { navMesh, success, error } = generateSoloNavMesh(
    positions,
    Array.from({ length: positions.length / 3 }, (_, index) => index),
    {
      cs,
      ch: LAYER,
      bounds: [min.map((value) => value - 0.51), max.map((value) => value + 0.51)],
      walkableRadius: Math.ceil(WALKER.radius / cs),
      walkableHeight: Math.round(WALKER.height / LAYER),
      walkableClimb: Math.round(STEP / LAYER),
      walkableSlopeAngle: 45,
      maxEdgeLen: 0,
      maxSimplificationError: 1,
      detailSampleDist: 1 / cs,
    },
  );
  if (!success) throw new Error(`Recast baked nothing: ${error}`);
  const query = new NavMeshQuery(navMesh, { maxNodes: 65535 });
  const halfExtents = { x: 0.25, y: STEP, z: 0.25 };

  /** The point of the navmesh at or right beside `at`, if there is one. */
  function snap(at) {
    const found = query.findNearestPoly(vector(at), { halfExtents });
    const nearest = found.nearestRef ? point(found.nearestPoint) : undefined;
    return nearest && distance(nearest, at) < STEP ? nearest : undefined;
  }

  /** A query also succeeds with a path that stops short, so its end is compared with the goal. */
  function path(from, to) {
    const limits = { halfExtents, maxPathPolys: 4096, maxStraightPathPoints: 4096 };
    const [start, goal] = [snap(from), snap(to)];
    const corners = start && goal ? query.computePath(vector(start), vector(goal), limits).path.map(point) : [];
    return corners.length && distance(corners.at(-1), goal) < 0.15 ? corners : undefined;
  }

  /** A path to the room's centre or, as a prop or a flight may stand there, to the nearest cell that has one. */
  function pathInto(from, room) {
    const center = point(room.center);
    const cells = [...floorCells({ ...sidecar, rooms: [room], corridors: [] }).values()].map((cell) => cell.at);
    for (const goal of [center, ...cells.sort((a, b) => distance(a, center) - distance(b, center))]) {
      const corners = !onFlight(sidecar, goal) && path(from, goal);
      if (corners && inRoom(sidecar, room, corners.at(-1))) return corners;
    }
  }

  return { snap, path, pathInto };
}
