// The first-person camera, and the keys and pointer that drive it.

import { find } from "page/dom.js";
import { Body } from "page/view3d/body.js";
import { vector } from "page/view3d/model.js";
import { Euler, MathUtils, PerspectiveCamera, Vector3 } from "three";

/** Metres a second, radians a second, and radians a pixel. */
const [PACE, RUN, TURN, LOOK] = [3.6, 8, 2.2, 0.0028];
const UP = new Vector3(0, 1, 0);

/** By place on the keyboard, whatever its layout: right, forward and turn. @type {Record<string, number[]>} */
const KEYS = {
  KeyW: [0, 1, 0],
  KeyS: [0, -1, 0],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  ArrowLeft: [0, 0, 1],
  ArrowRight: [0, 0, -1],
};

export class Walk {
  camera = new PerspectiveCamera(70);
  enabled = false;
  /** @type {Body | undefined} */
  #body;
  /** @type {Sidecar["map"] | undefined} Of the model that the body is in. */
  #map;
  #look = new Euler(0, 0, 0, "YXZ");
  /** @type {Set<string>} */
  #held = new Set();
  #isRunning = false;

  /**
   * @param {HTMLElement} canvas
   * @param {() => void} redraw
   */
  constructor(canvas, redraw) {
    const hold = (/** @type {string} */ code) => {
      this.#held.add(code);
      redraw();
    };
    addEventListener("keydown", (event) => {
      this.#isRunning = event.shiftKey;
      if (!this.enabled || !KEYS[event.code] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      hold(event.code);
    });
    addEventListener("keyup", (event) => {
      this.#isRunning = event.shiftKey;
      this.#held.delete(event.code);
    });
    addEventListener("blur", () => this.#held.clear());
    const forward = find("#forward");
    forward.addEventListener("pointerdown", () => hold("KeyW"));
    for (const type of ["pointerup", "pointerleave"]) forward.addEventListener(type, () => this.#held.delete("KeyW"));

    let dragged = 0;
    canvas.addEventListener("pointerdown", () => {
      dragged = 0;
    });
    canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (!this.enabled || (buttons === 0 && document.pointerLockElement !== canvas)) return;
      dragged += Math.hypot(movementX, movementY);
      this.#look.y -= movementX * LOOK;
      this.#look.x = Math.min(Math.max(this.#look.x - movementY * LOOK, -1.5), 1.5);
      redraw();
    });
    canvas.addEventListener("click", () => {
      // Where the pointer can't be locked, dragging still works.
      if (this.enabled && dragged < 4) canvas.requestPointerLock?.()?.catch(() => {});
    });
  }

  get feet() {
    return this.#body?.feet;
  }

  /** Degrees clockwise from the top of the plan, from 0 to 360. */
  get bearing() {
    return MathUtils.euclideanModulo(-MathUtils.radToDeg(this.#look.y), 360);
  }

  /**
   * Stays in its cell and on its storey if `stays` and the model has ground there, and else starts again at the spawn.
   * @param {import("page/view3d/model.js").Model} model
   * @param {boolean} stays
   */
  enter(model, stays) {
    const [before, map] = [this.#map ?? model.sidecar.map, model.sidecar.map];
    const [across, up] = [map.cell_size / before.cell_size, map.storey_height / before.storey_height];
    const feet = this.#body?.feet.clone().multiply(new Vector3(across, up, across));
    this.#map = map;
    this.#body = new Body(model);
    this.camera.near = 0.05 * this.#body.scale;
    this.camera.far = 10 + 2 * model.bounds.getSize(new Vector3()).length();
    if (stays && feet && this.#body.place(feet)) return;

    const { spawn, doors } = model.sidecar;
    const start = vector(spawn);
    const room = model.roomAt(start);
    const door = doors.find((door) => door.room === room?.id);
    this.#body.feet.copy(start);
    this.standAt(start, door ? vector(door.position).sub(start) : new Vector3(0, 0, -1));
  }

  /** @param {Vector3} point */
  groundUnder(point) {
    const ground = this.#body?.groundAt(point) ?? -Infinity;
    return point.clone().setY(Number.isFinite(ground) ? ground : point.y);
  }

  /**
   * @param {Vector3} feet
   * @param {Vector3} facing
   */
  standAt(feet, facing) {
    if (!this.#body) return;
    this.#body.place(feet);
    this.#look.set(0, Math.atan2(-facing.x, -facing.z), 0);
    this.camera.position.y = this.#body.feet.y + this.#body.eyeHeight;
  }

  /**
   * @param {number} seconds since the last frame
   * @returns {boolean} whether it is still moving
   */
  advance(seconds) {
    const body = this.#body;
    if (!body) return false;
    const [right, forward, turn] = [0, 1, 2].map((axis) =>
      [...this.#held].reduce((sum, key) => sum + KEYS[key][axis], 0),
    );
    this.#look.y += turn * TURN * seconds;
    const speed = (this.#isRunning ? RUN : PACE) * body.scale;
    body.move(new Vector3(right, 0, -forward).setLength(speed).applyAxisAngle(UP, this.#look.y), seconds);
    // The eye lags behind the feet, which smooths the steps.
    const lag = (this.camera.position.y - body.feet.y - body.eyeHeight) * Math.exp(-14 * seconds);
    this.camera.position.copy(body.feet).y += body.eyeHeight + lag;
    this.camera.quaternion.setFromEuler(this.#look);
    return this.#held.size > 0 || body.isFalling || Math.abs(lag) > 0.002;
  }
}
