// Draws all of a model's point lights, however many it has.
//
// three.js tries every light on every pixel, and its shaders fail past a few dozen. So the lights leave the scene, and
// each cell of a grid over each storey lists the nearest that reach it, in a texture that the materials read.

import { meshesOf } from "page/view3d/model.js";
import { DataTexture, FloatType, PointLight, RGBAFormat, Vector2, Vector3, Vector4 } from "three";

const LIGHTS_A_CELL = 16;
const MOST_CELLS_A_SIDE = 64;
/** Metres. */
const SMALLEST_CELL = 2;

const DECLARATIONS = `
uniform highp sampler2D gridLights;
uniform vec4 gridPlace; // least x, least z, a cell's side, a storey's height
uniform vec2 gridSize;  // cells a side, storeys
`;

const SHADING = `
vec3 gridPoint = cameraPosition + geometryPosition * mat3(viewMatrix);
vec2 gridCell = clamp(floor((gridPoint.xz - gridPlace.xy) / gridPlace.z), 0.0, gridSize.x - 1.0);
float gridStorey = clamp(floor(gridPoint.y / gridPlace.w + 0.01), 0.0, gridSize.y - 1.0);
ivec2 gridFirst = ivec2(gridCell.x * ${2 * LIGHTS_A_CELL}.0, gridStorey * gridSize.x + gridCell.y);
for (int i = 0; i < ${LIGHTS_A_CELL}; i++) {
  vec4 lamp = texelFetch(gridLights, gridFirst + ivec2(2 * i, 0), 0);
  if (lamp.w == 0.0) break;
  vec3 toLamp = mat3(viewMatrix) * (lamp.xyz - gridPoint);
  directLight.direction = normalize(toLamp);
  directLight.color = texelFetch(gridLights, gridFirst + ivec2(2 * i + 1, 0), 0).rgb;
  directLight.color *= getDistanceAttenuation(length(toLamp), lamp.w, 2.0);
  RE_Direct(directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight);
}
`;

/** @typedef {import("page/view3d/model.js").Model} Model */
/** @typedef {{ at: Vector3, range: number, color: number[] }} Lamp */

/**
 * Takes the point lights out of the scene.
 * @param {Model} model
 * @param {number} scale from the file's unit of intensity to three.js's
 * @returns {Lamp[]}
 */
function takeLamps(model, scale) {
  /** @type {Lamp[]} */
  const lamps = [];
  model.root.traverse((node) => {
    if (!(node instanceof PointLight)) return;
    node.layers.disableAll();
    const color = node.color.toArray().map((part) => part * node.intensity * scale);
    lamps.push({ at: new Vector3().setFromMatrixPosition(node.matrixWorld), range: node.distance || 1000, color });
  });
  return lamps;
}

/**
 * @param {Model} model
 * @param {number} scale from the file's unit of intensity to three.js's
 * @returns {DataTexture | undefined} to be disposed of with the model; none if it has no lights
 */
export function light(model, scale) {
  const lamps = takeLamps(model, scale);
  if (lamps.length === 0) return undefined;
  const [{ min, max }, { storeys, storey_height }] = [model.bounds, model.sidecar.map];
  const extent = Math.max(max.x - min.x, max.z - min.z);
  const side = Math.min(Math.ceil(extent / SMALLEST_CELL), MOST_CELLS_A_SIDE);
  const cell = extent / side;

  /** @type {{ lamp: Lamp, gap: number }[][]} */
  const cells = Array.from({ length: storeys * side * side }, () => []);
  for (const lamp of lamps) {
    const [x, z, reach] = [(lamp.at.x - min.x) / cell, (lamp.at.z - min.z) / cell, lamp.range / cell];
    const firstRow = model.storeyAt(lamp.at.y) * side;
    for (let row = Math.max(0, Math.floor(z - reach)); row < Math.min(side, z + reach); row++) {
      for (let column = Math.max(0, Math.floor(x - reach)); column < Math.min(side, x + reach); column++) {
        cells[(firstRow + row) * side + column].push({ lamp, gap: Math.hypot(column + 0.5 - x, row + 0.5 - z) });
      }
    }
  }
  const data = new Float32Array(cells.length * LIGHTS_A_CELL * 8);
  for (const [index, near] of cells.entries()) {
    const nearest = near.sort((a, b) => a.gap - b.gap).slice(0, LIGHTS_A_CELL);
    const texels = nearest.flatMap(({ lamp }) => [...lamp.at, lamp.range, ...lamp.color, 0]);
    data.set(texels, index * LIGHTS_A_CELL * 8);
  }
  const texture = new DataTexture(data, side * LIGHTS_A_CELL * 2, storeys * side, RGBAFormat, FloatType);
  texture.needsUpdate = true;

  const uniforms = {
    gridLights: { value: texture },
    gridPlace: { value: new Vector4(min.x, min.z, cell, storey_height) },
    gridSize: { value: new Vector2(side, storeys) },
  };
  for (const material of new Set(meshesOf(model.root).flatMap((mesh) => mesh.material))) {
    material.onBeforeCompile = (shader) => {
      const hook = "#include <lights_fragment_end>";
      Object.assign(shader.uniforms, uniforms);
      shader.fragmentShader = DECLARATIONS + shader.fragmentShader.replace(hook, SHADING + hook);
    };
  }
  return texture;
}
