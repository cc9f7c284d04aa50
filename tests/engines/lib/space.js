// Points and places, worked out from the sidecar alone. Points are [x, y, z] in glTF's frame.

/** Metres. */
export const WALKER = { radius: 0.4, height: 1.8 };

export const point = ({ x, y, z }) => [x, y, z];
export const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
export const moved = (from, way, metres) => from.map((value, axis) => value + way[axis] * metres);
export const shown = (at) => `(${at.map((value) => +value.toFixed(3)).join(", ")})`;

export function inRoom(sidecar, room, [x, y, z]) {
  const [u, v] = [x / sidecar.map.cell_size - room.rect.x, z / sidecar.map.cell_size - room.rect.z];
  return u > 0 && u < room.rect.width && v > 0 && v < room.rect.depth && Math.abs(y - room.center.y) < 0.3;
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

/** The middle of every floor cell, by a key of its storey and cell. */
export function floorCells({ rooms, corridors, map }) {
  const cells = new Map();
  for (const place of [...rooms, ...corridors]) {
    const { storey, node } = place;
    for (const rect of place.rects ?? [place.rect]) {
      for (let x = rect.x; x < rect.x + rect.width; x++) {
        for (let z = rect.z; z < rect.z + rect.depth; z++) {
          const at = [(x + 0.5) * map.cell_size, storey * map.storey_height, (z + 0.5) * map.cell_size];
          cells.set(`${storey} ${x} ${z}`, { storey, node, at });
        }
      }
    }
  }
  return cells;
}

/** For each cell's edge with no floor beyond it: a spot `gap` short of it where the walker fits, and the way out. */
export function wallProbes(sidecar, gap) {
  const [cells, size] = [floorCells(sidecar), sidecar.map.cell_size];
  const isFloor = (storey, [x, , z]) => cells.has(`${storey} ${Math.floor(x / size)} ${Math.floor(z / size)}`);
  const around = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, 0, z]));
  const sides = around.filter(([x, , z]) => Math.abs(x + z) === 1);
  return [...cells.values()].flatMap(({ storey, node, at }) =>
    sides
      .filter((way) => !isFloor(storey, moved(at, way, size)))
      .map((way) => ({ node, way, from: moved(at, way, size / 2 - WALKER.radius - gap) }))
      .filter(({ from }) => around.every((way) => isFloor(storey, moved(from, way, WALKER.radius)))),
  );
}
