// A walker's body: it stands on the model's triangles, climbs steps, and is stopped by walls, by solid props'
// boxes and by the floor's edge.

import { placement } from "page/view3d/markers.js";
import { Box3, BoxGeometry, Ray, Triangle, Vector3 } from "three";

/** Metres, for a walker of full size. Above a step's height the body is a stack of balls. */
const [RADIUS, STEP, EYE] = [0.3, 0.4, 1.6];
const BALLS = [0.7, 1.1, 1.5];
const GRAVITY = 14;
/** The search for free floor goes out in rings a body's radius apart. */
const [RINGS, SPOTS_A_RING] = [40, 16];

const CUBE = new BoxGeometry();
const IN_CUBE = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1));

/**
 * @param {import("three").BufferGeometry} geometry
 * @param {import("three").Matrix4} matrix
 */
function solid(geometry, matrix) {
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  return { geometry, matrix, box: new Box3().copy(geometry.boundingBox ?? IN_CUBE).applyMatrix4(matrix) };
}

export class Body {
  feet = new Vector3();
  /** Metres a second, downwards. */
  #fall = 0;
  #model;
  #props;
  #solids;
  /** @type {Triangle[]} Those within `#around`, and below it. */
  #near = [];
  #around = new Box3();

  /** @param {import("page/view3d/model.js").Model} model */
  constructor(model) {
    const { solids, solidBoxes, sidecar } = model;
    this.#model = model;
    this.#props = solidBoxes.map((box) => solid(CUBE, placement(box)));
    this.#solids = [...solids.map((mesh) => solid(mesh.geometry, mesh.matrixWorld)), ...this.#props];
    // Small enough for the doors of a small-scale level.
    this.scale = sidecar.doors.reduce((most, { width, height }) => Math.min(most, width, (height || 2) / 2), 1);
    this.eyeHeight = EYE * this.scale;
  }

  /** @param {Vector3} feet */
  #gather(feet) {
    const box = (/** @type {number} */ reach) =>
      new Box3().setFromCenterAndSize(feet, new Vector3(2 * reach, 0, 2 * reach).multiplyScalar(this.scale));
    const [needed, gathered] = [box(1), box(3)];
    [needed.min.y, needed.max.y, gathered.min.y, gathered.max.y] = [0, 0, -1e9, 1e9];
    if (this.#around.containsBox(needed)) return;
    [this.#around, this.#near] = [gathered, []];
    const bounds = new Box3();
    for (const { geometry, matrix } of this.#solids.filter(({ box }) => box.intersectsBox(gathered))) {
      const { index, attributes } = geometry;
      const corner = (/** @type {number} */ at) =>
        new Vector3().fromBufferAttribute(attributes.position, index?.getX(at) ?? at).applyMatrix4(matrix);
      for (let at = 0; at < (index ?? attributes.position).count; at += 3) {
        const corners = [corner(at), corner(at + 1), corner(at + 2)];
        if (bounds.setFromPoints(corners).intersectsBox(gathered)) this.#near.push(new Triangle(...corners));
      }
    }
  }

  /**
   * The height of the ground under `feet`, or at most a step above them.
   * @param {Vector3} feet
   */
  groundAt(feet) {
    this.#gather(feet);
    const ray = new Ray(feet.clone().setY(feet.y + STEP * this.scale), new Vector3(0, -1, 0));
    const hit = new Vector3();
    let highest = -Infinity;
    for (const { a, b, c } of this.#near)
      if (ray.intersectTriangle(a, b, c, true, hit)) highest = Math.max(highest, hit.y);
    return highest;
  }

  /**
   * Moves `feet` sideways until the body touches nothing.
   * @param {Vector3} feet
   */
  #pushOut(feet) {
    this.#gather(feet);
    const [radius, ball, touch] = [RADIUS * this.scale, new Vector3(), new Vector3()];
    for (const triangle of this.#near) {
      for (const height of BALLS) {
        triangle.closestPointToPoint(ball.copy(feet).setY(feet.y + height * this.scale), touch);
        const { x, y, z } = ball.sub(touch);
        const gap = Math.hypot(x, z);
        const depth = Math.sqrt(Math.max(0, radius * radius - y * y)) - gap;
        if (depth > 0 && gap > 1e-6) feet.add(touch.set(x, 0, z).setLength(depth));
      }
    }
    return feet;
  }

  /**
   * Whether a flight or a solid prop is all round `feet`. No face of it need be near enough to push them out.
   * @param {Vector3} feet
   */
  #isEnclosed(feet) {
    const flight = this.#model.flightAt(feet);
    if (flight && this.groundAt(feet.clone().setY(flight.top.y)) > feet.y + STEP * this.scale) return true;
    const heights = [STEP, ...BALLS].map((height) => feet.clone().setY(feet.y + height * this.scale));
    return this.#props.some(({ box, matrix }) =>
      heights.some(
        (at) => box.containsPoint(at) && IN_CUBE.containsPoint(at.clone().applyMatrix4(matrix.clone().invert())),
      ),
    );
  }

  /**
   * Where a body at `feet` comes to stand, if that is free floor at their height or a flight below them.
   * @param {Vector3} feet
   */
  #footing(feet) {
    const clear = this.#pushOut(feet.clone());
    const ground = this.groundAt(clear);
    const isWedged = this.#pushOut(clear.clone()).distanceTo(clear) > 0.01 * this.scale;
    const isInReach = clear.y - ground <= STEP * this.scale || (ground > -Infinity && this.#model.flightAt(clear));
    return isInReach && !isWedged && !this.#isEnclosed(clear) ? clear.setY(ground) : undefined;
  }

  /**
   * Stands at `feet`, or on the nearest free floor if something is in the way there.
   * @param {Vector3} feet
   * @returns {boolean} false if there is no floor
   */
  place(feet) {
    let footing = this.#footing(feet);
    const isBlocked = !footing && (this.#isEnclosed(feet) || feet.y - this.groundAt(feet) <= STEP * this.scale);
    for (let spot = 0; isBlocked && !footing && spot < RINGS * SPOTS_A_RING; spot++) {
      const reach = (1 + Math.floor(spot / SPOTS_A_RING)) * RADIUS * this.scale;
      const away = new Vector3().setFromCylindricalCoords(reach, (2 * Math.PI * spot) / SPOTS_A_RING, 0);
      footing = this.#footing(away.add(feet));
    }
    if (footing) this.feet.copy(footing);
    return footing !== undefined;
  }

  /**
   * @param {Vector3} velocity metres a second, level
   * @param {number} seconds
   */
  move(velocity, seconds) {
    // In strides too short to pass through a wall.
    const strides = Math.max(1, Math.ceil((velocity.length() * seconds) / (0.3 * RADIUS * this.scale)));
    const { x, z } = velocity.clone().multiplyScalar(seconds / strides);
    for (let stride = 0; stride < strides; stride++) {
      // The last two slide along an edge that has no wall.
      for (const way of [new Vector3(x, 0, z), new Vector3(x, 0, 0), new Vector3(0, 0, z), new Vector3()]) {
        const next = this.#pushOut(way.add(this.feet));
        const ground = this.groundAt(next);
        if (ground === -Infinity) continue;
        const isAloft = next.y - ground > STEP * this.scale;
        this.#fall = isAloft ? this.#fall + (GRAVITY * seconds) / strides : 0;
        this.feet.copy(next).setY(isAloft ? Math.max(ground, next.y - (this.#fall * seconds) / strides) : ground);
        break;
      }
    }
  }

  get isFalling() {
    return this.#fall > 0;
  }
}
