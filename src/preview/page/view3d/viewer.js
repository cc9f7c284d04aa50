// The 3D view: a level's model, its two cameras and the tools over it. It draws only when something has changed.

import { fill, find, findAs, html } from "page/dom.js";
import { go } from "page/route.js";
import { light } from "page/view3d/lights.js";
import { Minimap } from "page/view3d/minimap.js";
import { Model, meshesOf } from "page/view3d/model.js";
import { Orbit } from "page/view3d/orbit.js";
import { Walk } from "page/view3d/walk.js";
import * as three from "three";

/** Seconds. After a longer stall the walker loses time rather than leap. */
const LONGEST_FRAME = 0.25;

const canvas = findAs("#scene", HTMLCanvasElement);
const storey = findAs("#storey", HTMLSelectElement);
const [navmesh, markers, daylight] = ["#navmesh", "#markers", "#daylight"].map((id) => findAs(id, HTMLInputElement));

export class Viewer {
  #renderer = new three.WebGLRenderer({ canvas, antialias: true });
  #scene = new three.Scene();
  #sky = new three.HemisphereLight(0xffffff, 0x8a8378);
  #sun = new three.DirectionalLight(0xfff4e5);
  #orbit = new Orbit(canvas, () => this.#redraw());
  #walk = new Walk(canvas, () => this.#redraw());
  /** @type {{ level: Level, model: Model, minimap: Minimap, lights: three.Texture | undefined } | undefined} */
  #shown;
  /** @type {{ id: string, done: Promise<void> } | undefined} */
  #loading;
  /** @type {boolean | undefined} Until the user chooses, it is day in a level with no lights. */
  #isDay;
  #frame = 0;
  #lastTime = 0;

  constructor() {
    Object.assign(this.#renderer, { toneMapping: three.ACESFilmicToneMapping, localClippingEnabled: true });
    this.#sun.position.set(0.5, 1, 0.25);
    this.#scene.background = new three.Color(0x171a20);
    this.#scene.add(this.#sky, this.#sun);
    new ResizeObserver(() => this.#draw(0)).observe(canvas);
    daylight.addEventListener("input", () => {
      this.#isDay = daylight.checked;
    });
    find("#scene-tools").addEventListener("change", () => this.#arrange());
    find("#reset").addEventListener("click", () => {
      if (this.#shown) this.#start(this.#shown.model);
    });
    canvas.addEventListener("dblclick", (event) => this.#walkFrom(event));
  }

  /** The one that it holds. */
  get level() {
    return this.#shown?.level;
  }

  /**
   * A new form of the level that is already shown keeps both cameras.
   * @param {Level} level
   * @param {string} mode
   */
  async show(level, mode) {
    this.#walk.enabled = mode === "walk";
    this.#orbit.controls.enabled = mode === "orbit";
    this.#arrange();
    if (this.level?.id === level.id) this.#loading = undefined;
    else if (this.#loading?.id !== level.id) this.#loading = { id: level.id, done: this.#load(level) };
    await this.#loading?.done;
  }

  rest() {
    this.#walk.enabled = false;
    document.exitPointerLock?.();
  }

  /** @param {Level} level */
  async #load(level) {
    const model = await Model.load(level).catch((error) => {
      if (this.#loading?.id === level.id) this.#loading = undefined;
      throw new Error(`The model couldn't be loaded: ${error.message}`);
    });
    if (this.#loading?.id !== level.id) return;
    for (const material of meshesOf(model.root).flatMap((mesh) => mesh.material)) {
      if (material instanceof three.MeshStandardMaterial && material.map) material.map.anisotropy = 8;
    }
    const earlier = this.#shown;
    earlier?.model.root.removeFromParent();
    this.#shown = { level, model, minimap: new Minimap(model), lights: light(model, level.light_scale) };
    this.#scene.add(model.root);

    const stays = earlier?.level.key === level.key;
    const chosen = stays ? storey.selectedIndex : 0;
    const storeys = Array.from({ length: model.sidecar.map.storeys }, (_, index) => `Storey ${index}`);
    const options = ["All storeys", ...storeys].map((label) => html("option", {}, [label]));
    fill(storey, options);
    storey.selectedIndex = chosen < storey.length ? chosen : 0;
    if (stays) this.#walk.enter(model, true);
    else this.#start(model);
    this.#arrange();
    // Only after a frame with the new one, so that the shaders that both use aren't compiled again.
    this.#draw(0);
    earlier?.model.dispose();
    earlier?.lights?.dispose();
  }

  /** @param {Model} model */
  #start(model) {
    this.#orbit.camera.aspect = canvas.clientWidth / canvas.clientHeight || 1;
    this.#orbit.frame(model.bounds);
    this.#walk.enter(model, false);
    this.#redraw();
  }

  /** @param {MouseEvent} event */
  #walkFrom(event) {
    if (!this.#shown || this.#walk.enabled) return;
    const floors = this.#shown.model.solids.filter((mesh) => mesh.parent?.visible && /_(floor|steps)/.test(mesh.name));
    const hit = this.#orbit.pick(event, floors);
    if (!hit) return;
    // The side of a flight stands for the floor at its foot. Nothing in a level's structure is turned.
    const normal = hit.face?.normal;
    const feet = hit.point.clone();
    if (normal && normal.y < 0.5) feet.addScaledVector(normal, 0.01);
    this.#walk.standAt(this.#walk.groundUnder(feet), hit.point.clone().sub(this.#orbit.camera.position));
    go({ mode: "walk" });
  }

  /** Makes the scene agree with the mode and the tools. */
  #arrange() {
    if (!this.#shown) return;
    const [{ model, lights }, isWalking] = [this.#shown, this.#walk.enabled];
    storey.hidden = isWalking || model.sidecar.map.storeys === 1;
    daylight.parentElement?.toggleAttribute("hidden", !lights);
    markers.parentElement?.toggleAttribute("hidden", model.markers.children.length === 0);
    navmesh.disabled = model.navmesh.children.length === 0;
    navmesh.parentElement?.setAttribute("title", navmesh.disabled ? "Add [navmesh] to the spec" : "");
    daylight.checked = !lights || (this.#isDay ?? false);

    model.showStorey(isWalking ? -1 : storey.selectedIndex - 1);
    for (const ceiling of model.ceilings) ceiling.visible = isWalking;
    model.navmesh.visible = navmesh.checked;
    model.markers.visible = markers.checked;
    // At night enough is left to make out an unlit room.
    const [sky, sun] = daylight.checked ? [2, 1.9] : isWalking ? [0.3, 0] : [0.75, 0.45];
    [this.#sky.intensity, this.#sun.intensity] = [sky, sun];
    this.#redraw();
  }

  #redraw() {
    if (this.#frame) return;
    this.#lastTime = performance.now();
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      const seconds = Math.min((performance.now() - this.#lastTime) / 1000, LONGEST_FRAME);
      this.#draw(seconds);
    });
  }

  /** @param {number} seconds since the last frame */
  #draw(seconds) {
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!this.#shown || width === 0 || height === 0) return;
    const { model, minimap } = this.#shown;
    const { camera } = this.#walk.enabled ? this.#walk : this.#orbit;
    if (!this.#walk.enabled) this.#orbit.fitDepth(model.bounds);
    else if (this.#walk.advance(seconds)) this.#redraw();
    const ratio = Math.min(devicePixelRatio, 2);
    const size = new three.Vector2(width, height).multiplyScalar(ratio).floor();
    if (canvas.width !== size.x || canvas.height !== size.y) this.#renderer.setSize(size.x, size.y, false);
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
    this.#renderer.render(this.#scene, camera);

    const feet = this.#walk.enabled ? this.#walk.feet : undefined;
    if (feet) minimap.draw(feet, this.#walk.bearing);
    const room = feet && model.roomAt(feet);
    // Rounded first, or feet a hair under the floor would read -0.0.
    const rounded = (feet ?? camera.position).toArray().map((metres) => Math.round(10 * metres) / 10);
    const place = rounded.map((metres, axis) => `${"xyz"[axis]} ${metres.toFixed(1)}`);
    find("#camera").textContent = [room && `room ${room.id}, ${room.role}`, ...place].filter(Boolean).join(" · ");
  }
}
