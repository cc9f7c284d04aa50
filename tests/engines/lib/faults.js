// Ways to break a copy of a level. Each check names those that it must notice.

import { rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { edit, editNavmesh } from "./edit.js";
import { collisionPath } from "./levels.js";
import { flightBox, inRoom, moved, point, tour } from "./space.js";

const LIGHTS = "KHR_lights_punctual";
const lastRoom = (level) => tour(level.sidecar).at(-1);

export const intact = (level) => edit(level, () => {});

export const longNormal = (level) =>
  edit(level, ({ primitive }) => primitive("room_0_floor").getAttribute("NORMAL").setElement(0, [0, 2, 0]));

export const noTangents = (level) =>
  edit(level, ({ primitive }) => primitive("room_0_floor").setAttribute("TANGENT", null));

export const lostTextures = (level) => rmSync(join(level.folder, "textures"), { recursive: true });

export const corruptImage = (level) =>
  edit(level, ({ primitive }) => {
    const texture = primitive("room_0_floor").getMaterial().getBaseColorTexture();
    texture.setImage(texture.getImage().slice(0, 20));
  });

export const noTexture = (level) =>
  edit(level, ({ primitive }) => primitive("room_0_floor").getMaterial().setBaseColorTexture(null));

export const noNormalMap = (level) =>
  edit(level, ({ primitive }) => primitive("room_0_floor").getMaterial().setNormalTexture(null));

export const noOrm = (level) =>
  edit(level, ({ primitive }) => primitive("room_0_floor").getMaterial().setMetallicRoughnessTexture(null));

export const noGlow = (level) =>
  edit(level, ({ primitive }) => primitive("room_0_floor").getMaterial().setEmissiveFactor([0, 0, 0]));

export const wrongMaterial = (level) =>
  edit(level, ({ primitive }) => primitive("room_0_floor").setMaterial(primitive("room_0_walls").getMaterial()));

export const alphaInName = (level) =>
  edit(level, ({ primitive }) => primitive("room_0_floor").getMaterial().setName("boss_alpha"));

export const wheelInName = (level) =>
  edit(level, ({ document, node }) => node("room_0").addChild(document.createNode("water_wheel_3")));

export const renamedRoom = (level) => edit(level, ({ node }) => node("room_1").setName("chamber"));

export const movedDoor = (level) =>
  edit(level, ({ node }) => node("door_0").setTranslation(moved(node("door_0").getTranslation(), [0, 0, 1], 0.5)));

export const noExtras = (level) => edit(level, ({ node }) => node("room_1").setExtras({}));

export const seedAsNumber = (level) =>
  edit(level, ({ node }) =>
    node("level").setExtras({ ...node("level").getExtras(), seed: Number(level.sidecar.seed) }),
  );

export const visibleHelper = (level) =>
  edit(level, ({ addBox }) => addBox("helper", point(level.sidecar.spawn), [1, 1, 1], null));

export const stretchedLevel = (level) => edit(level, ({ node }) => node("level").setScale([1, 1.1, 1]));

export const flippedFloor = (level) =>
  edit(level, ({ setTriangles }) => setTriangles("room_1_floor", (indices) => indices.reverse()));

export const noCeiling = (level) => edit(level, ({ node }) => node("room_1_ceiling").dispose());

export function noFloorAtSpawn(level) {
  return edit(level, ({ node }) => node(`${tour(level.sidecar)[0].node}_floor`).dispose());
}

export const ghostWalls = (level) => edit(level, ({ node }) => node("room_1_walls").setName("room_1_walls"));

/** Leaves `gap` metres open under a slab in each doorway of the last room. */
function barDoors(level, gap) {
  return edit(level, ({ addBox, primitive }) => {
    for (const door of level.sidecar.doors.filter((door) => door.room === lastRoom(level).id)) {
      const size = door.forward.x ? [0.2, 2, door.width] : [door.width, 2, 0.2];
      const center = moved(point(door.position), [0, 1, 0], gap + 1);
      addBox(`slab_${door.id}-col`, center, size, primitive("room_0_walls").getMaterial());
    }
  });
}

export const walledUpRoom = (level) => barDoors(level, 0);
export const lowLintels = (level) => barDoors(level, 1.6);

export const cutNavmesh = (level) =>
  editNavmesh(level, ({ setTriangles }) => {
    const door = point(level.sidecar.doors.at(-1).position);
    const spans = (corners, axis) =>
      corners.some((at) => at[axis] < door[axis] + 1) && corners.some((at) => at[axis] > door[axis] - 1);
    const dropped = (corners) =>
      (spans(corners, 0) && spans(corners, 2)) || corners.some((at) => inRoom(level.sidecar, lastRoom(level), at));
    setTriangles("navmesh", (indices, corners) => (dropped(corners) ? [] : indices));
  });

export const shiftedNavmesh = (level) =>
  editNavmesh(level, ({ node }) => node("navmesh").setTranslation([0.35, 0, 0.35]));

export const flippedFloorAtSpawn = (level) =>
  edit(level, ({ setTriangles }) =>
    setTriangles(`${tour(level.sidecar)[0].node}_floor`, (indices) => indices.reverse()),
  );

export const squareTangents = (level) =>
  edit(level, ({ root }) => {
    const tangents = root.listMeshes().flatMap((mesh) => mesh.listPrimitives()[0].getAttribute("TANGENT") ?? []);
    for (const tangent of tangents) tangent.setArray(tangent.getArray().map(Math.round));
  });

export const movedKey = (level) =>
  edit(level, ({ node }) => node("key_0").setTranslation(moved(node("key_0").getTranslation(), [1, 0, 0], 0.5)));

export const keyOfNoRoom = (level) => edit(level, ({ node }) => node("key_0").setExtras({ id: 0 }));

export const unlockedDoor = (level) =>
  edit(level, ({ node }) => {
    const door = node(level.sidecar.doors.find(({ key }) => key >= 0).node);
    door.setExtras({ ...door.getExtras(), key: -1 });
  });

export const noRoleExtras = (level) =>
  edit(level, ({ node }) => {
    const vault = node(level.sidecar.rooms.find(({ role }) => role === "vault").node);
    vault.setExtras({ ...vault.getExtras(), gold: undefined });
  });

export const shiftedFlight = (level) => edit(level, ({ node }) => node("stairs_0_steps").setTranslation([0, 0, 0.1]));

export const turnedFlight = (level) => edit(level, ({ node }) => node("stairs_0").setRotation([0, 1, 0, 0]));

/** Those that lead to the top storey. */
export const noLastFlights = (level) =>
  edit(level, ({ node }) => {
    const top = level.sidecar.stairs.at(-1).top.y;
    for (const flight of level.sidecar.stairs) if (flight.top.y === top) node(`${flight.node}_steps`).dispose();
  });

export const cutCollisionFile = (level) => truncateSync(collisionPath(level), statSync(collisionPath(level)).size - 4);

export const noRampInCollisionFile = (level) =>
  edit(level, ({ node }) => node("stairs_0_ramp").dispose(), collisionPath(level));

const lockedDoor = (level) => level.sidecar.doors.find((door) => door.key >= 0).node;

export const ghostLeaf = (level) => edit(level, ({ node }) => node(`${lockedDoor(level)}_leaf_body`).dispose());

/** The script that opens locks doesn't find it. */
export const renamedLeaf = (level) => edit(level, ({ node }) => node(`${lockedDoor(level)}_leaf`).setName("stuck"));

export const stepsForRamp = (level) =>
  edit(level, ({ node }) => {
    node("stairs_0_ramp").dispose();
    node("stairs_0_steps").setName("stairs_0_steps-col");
  });

export const liddedShaft = (level) =>
  edit(level, ({ addBox, primitive }) => {
    const { min, max } = flightBox(level.sidecar, level.sidecar.stairs[0]);
    const size = [max[0] - min[0], 0.1, max[2] - min[2]];
    addBox("lid-col", moved(max, size, -0.5), size, primitive("room_0_walls").getMaterial());
  });

export const openShaft = (level) => edit(level, ({ node }) => node("stairs_0_walls").dispose());

export const flatNavmesh = (level) =>
  editNavmesh(level, ({ setTriangles }) =>
    setTriangles("navmesh", (indices, [a, b, c]) => (a[1] === b[1] && b[1] === c[1] ? indices : [])),
  );

const firstProp = (level, name) => level.sidecar.props.find((prop) => prop.name === name);
const nudge = (node, way, metres) => node.setTranslation(moved(node.getTranslation(), way, metres));
const editParts = (level, name, change) =>
  edit(level, ({ node }) => node(firstProp(level, name).node).listChildren().forEach(change));

/** In the sidecar too, as a fault in the generator would. */
function misplace(level, name, way) {
  level.sidecar = structuredClone(level.sidecar);
  const prop = firstProp(level, name);
  const [x, y, z] = moved(point(prop.position), way, 0.1);
  prop.position = { x, y, z };
  return edit(level, ({ node }) => nudge(node(prop.node), way, 0.1));
}

export const torchOffTheWall = (level) => misplace(level, "torch", point(firstProp(level, "torch").forward));
export const floatingBarrel = (level) => misplace(level, "barrel", [0, 1, 0]);
export const turnedTorch = (level) => editParts(level, "torch", (part) => part.setRotation([0, 1, 0, 0]));
export const sunkenBarrel = (level) => editParts(level, "barrel", (part) => nudge(part, [0, -1, 0], 0.1));
export const noLid = (level) => editParts(level, "chest", (part) => part.listChildren()[0]?.setMesh(null));
export const movedLight = (level) =>
  editParts(level, "torch", (part) => part.getExtension(LIGHTS) && nudge(part, [0, 0, -1], 0.3));
export const ghostBarrel = (level) =>
  editParts(level, "barrel", (part) => part.getName().includes("_body") && part.dispose());

export const turnedMarker = (level) =>
  edit(level, ({ node }) => node(firstProp(level, "enemy").node).setRotation([0, 1, 0, 0]));

export const gateOfNoKey = (level) =>
  edit(level, ({ node }) => {
    const gate = node(firstProp(level, "gate").node);
    gate.setExtras({ ...gate.getExtras(), key: 99 });
  });

export const barrelsInDoorways = (level) =>
  edit(level, ({ node }) => {
    const barrels = level.sidecar.props.filter(({ name }) => name === "barrel");
    for (const door of level.sidecar.doors.filter((door) => door.room === lastRoom(level).id))
      node("level").addChild(node(barrels.pop().node).setTranslation(point(door.position)));
  });

export const untexturedProps = (level) =>
  edit(level, ({ root }) => {
    for (const material of root.listMaterials()) material.setBaseColorTexture(null);
  });

function scaleLights(level, gain) {
  return edit(level, ({ root }) => {
    for (const node of root.listNodes().filter((node) => node.getExtension(LIGHTS))) {
      const light = node.getExtension(LIGHTS).clone();
      node.setExtension(LIGHTS, light.setIntensity(light.getIntensity() * gain(node.getWorldTranslation())));
    }
  });
}

export const halvedLights = (level) => scaleLights(level, () => 0.5);
export const blindingLights = (level) => scaleLights(level, () => 20);
export const lopsidedLights = (level) =>
  scaleLights(level, ([, , z]) => (z < level.sidecar.rooms[0].center.z ? 0.2 : 2));

export const noLights = (level) =>
  edit(level, ({ root }) =>
    root
      .listExtensionsUsed()
      .find(({ extensionName }) => extensionName === LIGHTS)
      .dispose(),
  );

/** Gives every torch a light like the first that has one: more than Godot's Compatibility renderer draws. */
export const everyTorchLit = (level) =>
  edit(level, ({ document, node }) => {
    const torches = level.sidecar.props.filter(({ model }) => model.endsWith("torch.glb")).map((it) => node(it.node));
    const lampOf = (torch) => torch.listChildren().find((part) => part.getExtension(LIGHTS));
    const lamp = torches.map(lampOf).find(Boolean);
    for (const torch of torches.filter((torch) => !lampOf(torch))) {
      const copy = document.createNode(`${torch.getName()}_light`).setTranslation(lamp.getTranslation());
      torch.addChild(copy.setExtension(LIGHTS, lamp.getExtension(LIGHTS)));
    }
  });

/** The level is as it was built, and the project goes without what docs/godot.md advises. */
export function noCure(level) {
  level.uncured = true;
}

export const twoSidedCeiling = (level) =>
  edit(level, ({ primitive }) => primitive("room_0_ceiling").getMaterial().setDoubleSided(true));

/** As its model was made: half as wide as its doorway. */
export const unstretchedGate = (level) =>
  edit(level, ({ node }) => node(firstProp(level, "gate").node).setScale([0.5, 1, 1]));

/** A fault of the Godot add-on: one of its files has `wrong` in place of `right`. */
export function inAddon(name, file, right, wrong) {
  const fault = (level) => {
    level.addonFault = [file, right, wrong];
  };
  return Object.defineProperty(fault, "name", { value: name });
}

export const panelOfFloor = (level) =>
  edit(level, ({ primitive }) => {
    const { node } = level.sidecar.doors.find((door) => door.kind === "secret");
    primitive(`${node}_panel`).setMaterial(primitive("room_0_floor").getMaterial());
  });

export const strayFloor = (level) => edit(level, ({ node }) => node("room_1").addChild(node("room_0_floor")));
