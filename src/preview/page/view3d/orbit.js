// The camera that circles a level.

import { PerspectiveCamera, Raycaster, Vector2, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** From the south, so that the level lies as its plan does. */
const FROM = new Vector3(0.28, 1.05, 0.9).normalize();

export class Orbit {
  camera = new PerspectiveCamera(35);

  /**
   * @param {HTMLElement} canvas
   * @param {() => void} redraw
   */
  constructor(canvas, redraw) {
    this.canvas = canvas;
    this.controls = new OrbitControls(this.camera, canvas);
    Object.assign(this.controls, { zoomToCursor: true, screenSpacePanning: false, maxPolarAngle: Math.PI / 2 });
    this.controls.addEventListener("change", redraw);
  }

  /**
   * Backs away until every corner of `bounds` is in view.
   * @param {import("three").Box3} bounds
   */
  frame(bounds) {
    const middle = bounds.getCenter(new Vector3());
    const right = new Vector3().crossVectors(this.camera.up, FROM).normalize();
    const up = new Vector3().crossVectors(FROM, right);
    const slope = Math.tan((this.camera.fov * Math.PI) / 360);
    const distanceFrom = (/** @type {Vector3} */ target) =>
      Math.max(
        ...Array.from({ length: 8 }, (_, bits) => {
          const [x, y, z] = [1, 2, 4].map((bit) => (bits & bit ? bounds.max : bounds.min));
          const corner = new Vector3(x.x, y.y, z.z).sub(target);
          const across = Math.max(Math.abs(corner.dot(right)) / this.camera.aspect, Math.abs(corner.dot(up)));
          return corner.dot(FROM) + across / slope;
        }),
      );
    // Perspective makes the near side larger, so the eye rests a little towards it.
    const target = middle.clone().addScaledVector(FROM.clone().setY(0), 0.05 * distanceFrom(middle));
    this.controls.target.copy(target);
    this.camera.position.copy(target).addScaledVector(FROM, distanceFrom(target));
    this.controls.update();
  }

  /**
   * Keeps the range of depths tight, or faces that are close together would flicker.
   * @param {import("three").Box3} bounds
   */
  fitDepth(bounds) {
    const [gap, size] = [bounds.distanceToPoint(this.camera.position), bounds.getSize(new Vector3()).length()];
    this.camera.near = Math.max(gap / 2, this.controls.getDistance() / 200);
    this.camera.far = gap + 2 * size;
  }

  /**
   * The nearest of `meshes` under the pointer.
   * @param {MouseEvent} event
   * @param {import("three").Object3D[]} meshes
   */
  pick({ offsetX, offsetY }, meshes) {
    const { clientWidth, clientHeight } = this.canvas;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight), this.camera);
    return caster.intersectObjects(meshes, false).at(0);
  }
}
