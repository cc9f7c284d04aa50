// The floor of a room that has `outlines` in the sidecar. Points are [x, y, z], and y is ignored.

/** Each edge of the floor and of its holes, as its two ends. */
export function edges({ outlines = [] }) {
  const ends = ({ points }) => points.map(({ x, z }) => [x, 0, z]);
  return outlines.map(ends).flatMap((ring) => ring.map((from, index) => [from, ring[(index + 1) % ring.length]]));
}

export const isCarved = (place) => place.outlines?.length > 0;
export const isRock = (place) => ["cave", "tunnel"].includes(place.shape);

/** Whether a point of a place's rects is left in its floor. */
export function inOutline(place, [x, , z]) {
  const crosses = ([[ax, , az], [bx, , bz]]) => az > z !== bz > z && x < ax + ((z - az) / (bz - az)) * (bx - ax);
  return !isCarved(place) || edges(place).filter(crosses).length % 2 === 1;
}

/** Metres to the nearest edge. Infinite for a plain place. */
export function toOutline(place, [x, , z]) {
  const gaps = edges(place).map(([[ax, , az], [bx, , bz]]) => {
    const [dx, dz] = [bx - ax, bz - az];
    const share = Math.max(0, Math.min(1, ((x - ax) * dx + (z - az) * dz) / (dx * dx + dz * dz)));
    return Math.hypot(ax + share * dx - x, az + share * dz - z);
  });
  return Math.min(...gaps);
}

/** Spots along every edge, about `pace` metres apart, each with the way off the floor. */
export function alongOutline(place, pace) {
  return edges(place).flatMap(([[ax, , az], [bx, , bz]]) => {
    const length = Math.hypot(bx - ax, bz - az);
    const count = Math.ceil(length / pace);
    return Array.from({ length: count }, (_, index) => {
      const [x, z] = [ax + ((bx - ax) * (index + 0.5)) / count, az + ((bz - az) * (index + 0.5)) / count];
      const [nx, nz] = [(bz - az) / length, (ax - bx) / length];
      const sign = inOutline(place, [x + nx * 1e-3, 0, z + nz * 1e-3]) ? -1 : 1;
      return { at: [x, place.center.y, z], way: [sign * nx, 0, sign * nz] };
    });
  });
}
