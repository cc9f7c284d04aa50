// The Khronos validator, over every form of output.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { validateBytes } from "gltf-validator";
import * as fault from "../lib/faults.js";
import {
  CASES,
  COLLISION_FILE,
  CONFIGS,
  collisionPath,
  KIT_CASES,
  MODULAR_CASES,
  modelPath,
  navmeshPath,
} from "../lib/levels.js";

const FORMS = ["glb", "gltf"].flatMap((format) =>
  ["embed", "shared"].map((textures) => ["--format", format, "--set", `export.textures=${textures}`]),
);
const SEVERITIES = ["error", "warning"];

async function validate(path) {
  // Resolved as a URL, so that a `#` or `%` left unescaped loses the file.
  const externalResourceFunction = (uri) => readFile(new URL(uri, pathToFileURL(path)));
  const { issues } = await validateBytes(await readFile(path), { externalResourceFunction, maxIssues: 0 });
  return issues.messages
    .filter(({ severity }) => severity in SEVERITIES)
    .map(
      ({ severity, code, pointer, message }) =>
        `${basename(path)}: ${SEVERITIES[severity]} ${code} at ${pointer}: ${message}`,
    );
}

export default {
  cases: [...CASES, ...KIT_CASES, ...MODULAR_CASES, CONFIGS],
  builds: [
    [],
    ...["generic", "godot"].flatMap((engine) => FORMS.map((form) => ["--engine", engine, ...form])),
    ["--engine", "unity"],
    ["--engine", "blender"],
  ],
  modularBuilds: [
    COLLISION_FILE,
    ["--engine", "godot", "--format", "gltf", "--set", "export.textures=shared"],
    ["--engine", "godot", "--set", "export.merge=true", ...COLLISION_FILE],
  ],
  async observe(levels) {
    const seen = [];
    for (const level of levels) {
      // Recast's check fails if a navmesh is missing.
      const navmesh = existsSync(navmeshPath(level)) ? await validate(navmeshPath(level)) : [];
      const colliders = level.flags.includes(COLLISION_FILE[1]) ? await validate(collisionPath(level)) : [];
      seen.push([...(await validate(modelPath(level))), ...navmesh, ...colliders]);
    }
    return seen;
  },
  checks: {
    clean: {
      faults: [
        [fault.longNormal, /error ACCESSOR_VECTOR3_NON_UNIT/, "art"],
        [fault.noTangents, /warning MESH_PRIMITIVE_GENERATED_TANGENT_SPACE/, "art"],
        [fault.cutCollisionFile, /collision\.glb: error GLB_/, "kit"],
        [fault.lostTextures, /error IO_ERROR/, "지하 #1 50%+"],
      ],
      problems: (issues) => issues,
    },
  },
};
