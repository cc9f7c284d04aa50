// Points and places, worked out from the sidecar alone. Points are [x, y, z] in glTF's frame.

import { alongOutline, inOutline, isCarved, isRock, toOutline } from "./outlines.js";

/** Metres. */
export const WALKER = { radius: 0.4, height: 1.8 };
/** The most metres that a tunnel's walls bulge past its floor. A cave's stay in its rect. */
const TUNNEL_BULGE = 0.45;
/** Metres. A cell whose middle is nearer than this to a room's outline may share a pixel with the wall. */
const CLEAR = 0.2;

export const point = ({ x, y, z }) => [x, y, z];
export const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
export const moved = (from, way, metres) => from.map((value, axis) => value + way[axis] * metres);
export const shown = (at) => `(${at.map((value) => +value.toFixed(3)).join(", ")})`;

function inRect({ map }, rect, [x, , z], margin = 0) {
  const [u, v] = [x / map.cell_size - rect.x, z / map.cell_size - rect.z];
  return u > -margin && u < rect.width + margin && v > -margin && v < rect.depth + margin;
}

const rectsOf = (place) => place.rects ?? [place.rect];
const overFloor = (sidecar, place, at) =>
  rectsOf(place).some((rect) => inRect(sidecar, rect, at, 1e-9)) && inOutline(place, at);

/** Whether a storey has floor under or over a point. */
export const isFloor = (sidecar, storey, at) =>
  [...sidecar.rooms, ...sidecar.corridors].some((place) => place.storey === storey && overFloor(sidecar, place, at));

export const inRoom = (sidecar, room, at) => overFloor(sidecar, room, at) && Math.abs(at[1] - room.center.y) < 0.3;
export const onFlight = (sidecar, at) => sidecar.stairs.some(({ rect }) => inRect(sidecar, rect, at, 0.01));

/** The lowest and highest corners of the space that a flight climbs through. */
export function flightBox({ map }, { rect, bottom, top }) {
  const corner = (x, y, z) => [x * map.cell_size, y, z * map.cell_size];
  return { min: corner(rect.x, bottom.y, rect.z), max: corner(rect.x + rect.width, top.y, rect.z + rect.depth) };
}

/** Metres to the crown of a room or a corridor. The sidecar is believed only where the spec leaves it open. */
export function heightOf(spec, place) {
  const isDrawn = place.height && (spec.rooms?.height || spec.styles);
  return isDrawn ? place.height : (spec.walls.height ?? 3);
}

/** Whether a point is between a floor and its ceiling, or in the shaft of a flight. */
export function indoors({ sidecar, spec }, at) {
  const within = (low, high) => at[1] > low && at[1] < high;
  const inPlace = (place) => {
    const floor = place.storey * sidecar.map.storey_height;
    if (!within(floor, floor + heightOf(spec, place))) return false;
    const bulge = place.shape === "tunnel" ? TUNNEL_BULGE / sidecar.map.cell_size : 0;
    return isRock(place)
      ? rectsOf(place).some((rect) => inRect(sidecar, rect, at, bulge))
      : overFloor(sidecar, place, at);
  };
  const inShaft = ({ rect, bottom, top }) => within(bottom.y, top.y) && inRect(sidecar, rect, at);
  return sidecar.rooms.some(inPlace) || sidecar.corridors.some(inPlace) || sidecar.stairs.some(inShaft);
}

/** Doors, keys and both ends of each flight: where an agent must be able to stand. */
export function landmarks({ doors, keys, stairs }) {
  return [
    ...[...doors, ...keys].map(({ node, position }) => ({ name: node, at: point(position) })),
    ...stairs.flatMap((flight) =>
      ["bottom", "top"].map((end) => ({ name: `${flight.node} ${end}`, at: point(flight[end]) })),
    ),
  ];
}

/** Every room, depth first from the spawn's so that a walk through them is short. */
export function tour(sidecar) {
  const order = new Set();
  const visit = (room) => {
    if (order.has(room)) return;
    order.add(room);
    for (const id of room.neighbors) visit(sidecar.rooms[id]);
  };
  sidecar.rooms.filter((room) => inRoom(sidecar, room, point(sidecar.spawn))).forEach(visit);
  sidecar.rooms.forEach(visit);
  return [...order];
}

/** Where a body is sent, in order: straight to the exit if there is one, then to each room with its doors and keys. */
export function stops(sidecar) {
  const exit = sidecar.rooms[sidecar.main_path.at(-1)];
  const within = (room) =>
    [...sidecar.doors, ...sidecar.keys]
      .filter((entry) => entry.room === room.id)
      .map(({ node, position }) => ({ name: node, at: point(position) }));
  return [
    ...(exit ? [{ name: "the exit", room: exit }] : []),
    ...tour(sidecar).flatMap((room) => [{ name: room.node, room }, ...within(room)]),
  ];
}

/** The middle of every floor cell, by a key of its storey and cell. */
export function floorCells({ rooms, corridors, map }) {
  const cells = new Map();
  for (const place of [...rooms, ...corridors]) {
    const { storey, node } = place;
    for (const rect of rectsOf(place)) {
      for (let x = rect.x; x < rect.x + rect.width; x++) {
        for (let z = rect.z; z < rect.z + rect.depth; z++) {
          const at = [(x + 0.5) * map.cell_size, storey * map.storey_height, (z + 0.5) * map.cell_size];
          if (inOutline(place, at) && toOutline(place, at) > CLEAR)
            cells.set(`${storey} ${x} ${z}`, { storey, node, at });
        }
      }
    }
  }
  return cells;
}

/**
 * For each cell's length of wall: a spot `gap` short of it where the walker fits, the way out, and the `give` that it
 * may go past that gap. Rock leans away from the floor, so there the walker's middle must only stay over the floor.
 */
export function wallProbes(sidecar, gap) {
  const size = sidecar.map.cell_size;
  const around = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, 0, z]));
  const sides = around.filter(([x, , z]) => Math.abs(x + z) === 1);
  const cellEdges = (place) =>
    [...floorCells({ ...sidecar, rooms: [place], corridors: [] }).values()].flatMap(({ at }) =>
      sides.map((way) => ({ at: moved(at, way, size / 2), way })),
    );
  return [...sidecar.rooms, ...sidecar.corridors].flatMap((place) => {
    const { storey, node } = place;
    const fits = (at) =>
      isCarved(place)
        ? inOutline(place, at) && toOutline(place, at) > WALKER.radius
        : around.every((way) => isFloor(sidecar, storey, moved(at, way, WALKER.radius)));
    const give = isRock(place) ? WALKER.radius : 0;
    return (isCarved(place) ? alongOutline(place, size) : cellEdges(place))
      .filter(({ at, way }) => !isFloor(sidecar, storey, moved(at, way, 0.01)))
      .map(({ at, way }) => ({ node, way, give, from: moved(at, way, -WALKER.radius - gap) }))
      .filter(({ from }) => fits(from));
  });
}

/** For each locked door: spots `gap` short of it, in a row from one side of its opening to the other, and the way in. */
export function gateProbes({ doors }, gap) {
  const shares = [-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1];
  return doors
    .filter(({ key }) => key >= 0)
    .flatMap(({ node, position, forward, width }) => {
      const middle = moved(point(position), point(forward), WALKER.radius + gap);
      // A little short of the frame, which would stop the walker whatever the door did.
      const reach = width / 2 - WALKER.radius - 0.02;
      const [across, way] = [[forward.z, 0, -forward.x], point(forward).map((part) => -part)];
      return shares.map((share) => ({ node, way, from: moved(middle, across, share * reach) }));
    });
}
