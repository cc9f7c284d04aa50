// A level's files as a three.js scene, with its parts sorted by what they are for.

import { fileUrl, planText } from "page/source.js";
import { markerMeshes } from "page/view3d/markers.js";
import { Box3, DoubleSide, Group, Line, Mesh, MeshBasicMaterial, Plane, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @typedef {import("three").Object3D} Object3D */

/** Godot's importer acts on these endings of a name, and draws no mesh that has one of the last three. */
const GODOT_HELPER = /-(navmesh|colonly|convcolonly)$/;
const STRUCTURE = /^(room|corridor|stairs)_\d+_(floor|walls|ceiling|steps)(-col)?$/;

/** @param {Object3D} root */
export function meshesOf(root) {
  /** @type {Mesh[]} */
  const meshes = [];
  root.traverse((node) => node instanceof Mesh && meshes.push(node));
  return meshes;
}

/** @param {Point} point */
export const vector = ({ x, y, z }) => new Vector3(x, y, z);

export class Model {
  root = new Group();
  navmesh = new Group();
  markers = new Group();
  /** @type {Object3D[]} */
  ceilings = [];
  /** @type {Mesh[]} Floors, walls, ceilings and steps. */
  solids = [];
  /** @type {{ node: Object3D, storeys: number[] }[]} */
  #groups = [];
  /** The navmesh and the split lines are one piece each, so a storey's part is cut out of them. */
  #cuts = [new Plane(new Vector3(0, 1, 0)), new Plane(new Vector3(0, -1, 0))];

  /** @param {Level} level */
  static async load(level) {
    const [model, sidecar, ...others] = level.files;
    const navmesh = others.find((path) => path.endsWith(".nav.glb"));
    const scene = async (/** @type {string} */ path) => (await new GLTFLoader().loadAsync(fileUrl(level, path))).scene;
    const json = async (/** @type {string} */ url) => (await fetch(url)).json();
    const parts = await Promise.all([
      scene(model),
      json(fileUrl(level, sidecar)),
      json(`levels/${level.id}/boxes.json`),
      planText(level),
      navmesh ? scene(navmesh) : undefined,
    ]);
    return new Model(...parts);
  }

  /**
   * @param {Object3D} scene
   * @param {Sidecar} sidecar
   * @param {PropBox[]} boxes
   * @param {string} planText
   * @param {Object3D} [navmeshFile]
   */
  constructor(scene, sidecar, boxes, planText, navmeshFile) {
    this.sidecar = sidecar;
    this.planText = planText;
    this.solidBoxes = boxes.filter((box) => box.stops_walker);
    this.bounds = new Box3(vector(sidecar.bounds.min), vector(sidecar.bounds.max));
    this.root.add(scene, this.navmesh, this.markers).updateMatrixWorld();
    const navmeshes = navmeshFile ? meshesOf(navmeshFile) : [];
    scene.traverse((node) => {
      if (GODOT_HELPER.test(node.name)) {
        node.visible = false;
        if (node.name.endsWith("-navmesh")) navmeshes.push(...meshesOf(node));
      } else if (STRUCTURE.test(node.name)) {
        if (node instanceof Mesh) this.solids.push(node);
        if (node.name.includes("_ceiling")) this.ceilings.push(node);
      }
    });
    for (const node of scene.children[0].children) {
      const storey = this.storeyAt(node.position.y);
      if (node instanceof Line) node.material.clippingPlanes = this.#cuts;
      else this.#groups.push({ node, storeys: /^stairs_\d+$/.test(node.name) ? [storey, storey + 1] : [storey] });
    }
    const unseen = boxes.filter((box) => box.is_unseen);
    for (const [storey, own] of Map.groupBy(unseen, (box) => box.storey)) {
      const node = markerMeshes(own);
      this.markers.add(node);
      this.#groups.push({ node, storeys: [storey] });
    }
    for (const mesh of navmeshes) this.#addNavmesh(mesh);
    // Nothing in a level moves.
    this.root.updateMatrixWorld();
    this.root.matrixWorldAutoUpdate = false;
  }

  /** @param {Mesh} mesh */
  #addNavmesh(mesh) {
    const look = { color: 0x35c8ff, transparent: true, depthWrite: false, side: DoubleSide, toneMapped: false };
    for (const style of [{ opacity: 0.35 }, { opacity: 0.8, wireframe: true }]) {
      const copy = new Mesh(mesh.geometry, new MeshBasicMaterial({ ...look, ...style, clippingPlanes: this.#cuts }));
      // Clear of the floor, and of the noses of steps.
      mesh.getWorldPosition(copy.position).y += this.sidecar.map.storeys > 1 ? 0.2 : 0.05;
      this.navmesh.add(copy);
    }
  }

  /** @param {number} y metres */
  storeyAt(y) {
    const { storeys, storey_height } = this.sidecar.map;
    return Math.min(Math.max(Math.floor(y / storey_height + 0.01), 0), storeys - 1);
  }

  /** @param {Vector3} feet */
  roomAt(feet) {
    return this.sidecar.rooms.find(({ storey, rect }) => storey === this.storeyAt(feet.y) && this.#holds(rect, feet));
  }

  /**
   * The flight that `feet` are on, in or just over.
   * @param {Vector3} feet
   */
  flightAt(feet) {
    const isLevelWith = (/** @type {Point} */ bottom, /** @type {Point} */ top) =>
      feet.y > bottom.y - 0.01 && feet.y < top.y + 0.01;
    return this.sidecar.stairs.find(({ rect, bottom, top }) => isLevelWith(bottom, top) && this.#holds(rect, feet));
  }

  /**
   * @param {Rect} rect
   * @param {Vector3} point
   */
  #holds(rect, point) {
    const [x, z] = [point.x, point.z].map((metres) => metres / this.sidecar.map.cell_size);
    return x >= rect.x && x <= rect.x + rect.width && z >= rect.z && z <= rect.z + rect.depth;
  }

  /** @param {number} storey -1 for all */
  showStorey(storey) {
    for (const { node, storeys } of this.#groups) {
      node.visible = !GODOT_HELPER.test(node.name) && (storey < 0 || storeys.includes(storey));
    }
    // A little below each floor, as split lines lie exactly on it.
    const under = (/** @type {number} */ floor) => (floor - 0.01) * this.sidecar.map.storey_height;
    this.#cuts[0].constant = storey < 0 ? 1 : -under(storey);
    this.#cuts[1].constant = storey < 0 ? this.bounds.max.y + 1 : under(storey + 1);
  }

  /** Frees what the graphics card holds. */
  dispose() {
    for (const mesh of meshesOf(this.root)) {
      mesh.geometry.dispose();
      for (const material of [mesh.material].flat()) {
        for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
        material.dispose();
      }
    }
  }
}
