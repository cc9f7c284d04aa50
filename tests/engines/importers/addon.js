// The Godot add-on's node on its own: what it loads, what it says when it can't, and what it draws.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { GODOT_METHODS } from "../lib/draw.js";
import { inAddon, panelOfFloor } from "../lib/faults.js";
import { sidecarPath, starterCase } from "../lib/levels.js";
import { gameProject } from "../lib/project.js";
import { point } from "../lib/space.js";
import { REPO, readJson } from "../lib/tools.js";
import { blackRooms, blackShare, roomShots } from "../lib/views.js";

const RELEASED = join(REPO, "tests/stable/release/built/locks.meta.json");
const MOST_DRAW_CALLS = 100;
/** The most of a picture that glows with no light on it. */
const FLAMES = 0.01;
/** Of the large level's rooms, every this many is drawn. */
const EVERY = 7;
const only = (wanted) => (_, name) => name === wanted;

/** Each is a sidecar that can't be opened, and what the add-on must say of it. */
function badSidecars(level, folder) {
  const bad = (name, text, words) => {
    if (text !== undefined) writeFileSync(join(folder, name), text);
    return { path: join(folder, name), words };
  };
  const changed = (more) => JSON.stringify({ ...level.sidecar, ...more });
  const rooms = level.sidecar.rooms.map((room) => ({ ...room, node: "room_999" }));
  return [
    bad("none.meta.json", undefined, /no sidecar at .*none.meta.json/),
    bad("cut.meta.json", "{\n\n[", /cut.meta.json:3 is not JSON/),
    bad("manifest.json", undefined, /not a level's sidecar/),
    bad("later.meta.json", changed({ format_version: 2 }), /later Undercroft/),
    bad("lost.meta.json", changed({ model: "lost.glb" }), /lost.glb, which is missing/),
    bad("seed.meta.json", changed({ seed: "other" }), /is that of plot_001/),
    bad("other.meta.json", changed({ rooms }), /has no node room_999/),
  ];
}

function opened(level, project) {
  const out = join(project.folder, "out");
  const open = (...paths) => {
    const result = join(project.folder, "opened.txt");
    project.headless("--quit-after", "100", "--script", "opened.gd", "--", result, ...paths);
    return readJson(result);
  };
  const own = project.resource(join(out, level.sidecarFile));
  const importLog = project.headless("--import");
  const bad = badSidecars(level, out);
  const [imported, outside, released, ...refusals] = open(
    own,
    sidecarPath(level),
    RELEASED,
    ...bad.map(({ path }) => path),
  );
  // Built again behind the editor's back: the same names, with another level in them.
  cpSync(RELEASED.replace("meta.json", "glb"), join(out, level.modelFile));
  writeFileSync(join(out, level.sidecarFile), JSON.stringify({ ...readJson(RELEASED), model: level.sidecar.model }));
  const [rebuilt] = open(own);
  return { importLog, imported, outside, released, rebuilt, bad, refusals };
}

function reopened(level, project) {
  const result = join(project.folder, "reopened.txt");
  project.headless("--quit-after", "1000", "--script", "reopened.gd", "--", result, sidecarPath(level), RELEASED);
  return readJson(result);
}

function draw(level, project, method, shots) {
  const [task, result] = ["task", "calls"].map((name) => join(project.folder, `${name}.txt`));
  const all = shots.map((shot) => ({ settings: {}, ...shot, level: undefined, sidecar: sidecarPath(level) }));
  writeFileSync(task, JSON.stringify(all));
  const window = ["--rendering-method", method, "--resolution", "64x64", "--disable-vsync"];
  const log = project.onDisplay(...window, "--quit-after", "5000", "--script", "views.gd", "--", task, result);
  if (log.some((line) => /switching to OpenGL|SCRIPT ERROR/i.test(line))) throw new Error(log.join("\n"));
  return readJson(result).map((calls, index) => ({ ...all[index], calls }));
}

const renamed = (shots, word, more) =>
  shots.map((shot) => ({ ...shot, ...more, picture: shot.picture.replace(/png$/, `${word}.png`) }));

/** From a corner of each room at each of its doors, where the most of other rooms is seen. */
function doorShots(level, shots) {
  return shots.flatMap((shot) =>
    level.sidecar.doors
      .filter((door) => `room_${door.room}` === shot.room && shot.picture.includes("inward"))
      .flatMap((door) => renamed([shot], door.node, { target: point(door.position).with(1, shot.eye[1]) })),
  );
}

function panelShot(level) {
  const { position, forward } = level.sidecar.doors.find((door) => door.kind === "secret");
  const target = point(position).with(1, 1.3);
  const eye = target.map((metres, axis) => metres + 1.2 * point(forward)[axis]);
  mkdirSync(join(level.folder, ".pictures"), { recursive: true });
  return { eye, target, width: 320, height: 160, unshaded: true, picture: join(level.folder, ".pictures/panel.png") };
}

function views(level, project) {
  const wants = (check) => level.checks.includes(check);
  // A fault shows in fewer pictures.
  const [every, methods] = level.expected ? [5 * EVERY, ["gl_compatibility"]] : [EVERY, GODOT_METHODS];
  const inRooms = (method) =>
    roomShots(level, project, method).filter((shot) => Number(shot.room.slice("room_".length)) % every === 0);
  const compatible = (shots) => draw(level, project, "gl_compatibility", shots);
  const seen = {};
  if (wants("lit") || wants("draw_calls")) seen.lit = compatible(inRooms("gl_compatibility"));
  if (wants("whole")) {
    const shots = renamed(doorShots(level, inRooms("gl_compatibility")), "near", { unshaded: true });
    seen.near = compatible(shots);
    seen.all = compatible(renamed(shots, "all", { settings: { draw_only_near: false } }));
  }
  const sunlit = { sun: [0.4, -1, 0.3], settings: { most_lights: 0 } };
  if (wants("sun"))
    seen.sun = methods.flatMap((method) => draw(level, project, method, renamed(inRooms(method), "sun", sunlit)));
  if (wants("secret")) [seen.panel] = compatible([panelShot(level)]);
  return seen;
}

function observe(levels) {
  const games = new Map();
  return levels.map((level) => {
    // The first level of a pack stands for the rest.
    if (!games.has(level.folder)) {
      const project = gameProject(level);
      const loads = ["same", "mipmaps", "markers", "errors", "released"].some((check) => level.checks.includes(check));
      games.set(level.folder, {
        sidecar: level.sidecar,
        ...views(level, project),
        ...(loads && opened(level, project)),
        ...(["edited", "listener"].some((check) => level.checks.includes(check)) && {
          again: reopened(level, project),
        }),
      });
    }
    return games.get(level.folder);
  });
}

const pixels = ({ picture }) => PNG.sync.read(readFileSync(picture));

function differingShare(a, b) {
  const [own, other] = [pixels(a).data, pixels(b).data];
  return own.filter((value, at) => Math.abs(value - other[at]) > 24).length / own.length;
}

/** The mean red, green and blue of the columns between two shares of the width. */
function meanColor(shot, from, to) {
  const { width, data } = pixels(shot);
  const isWithin = (at) => (at >> 2) % width >= from * width && (at >> 2) % width < to * width;
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  return [0, 1, 2].map((channel) => mean(data.filter((_, at) => at % 4 === channel && isWithin(at))));
}

const addon = (name, file, right, wrong, expected, source = "plot") => [
  inAddon(name, file, right, wrong),
  expected,
  source,
];

export default {
  cases: [starterCase("plot"), starterCase("large")],
  builds: [["--engine", "godot"]],
  observe,
  checks: {
    same: {
      applies: only("plot"),
      faults: [
        addon("noOccluders", "loader.gd", '"occonly"', '"other"', /occluder/),
        addon("staleImport", "loader.gd", "== FileAccess.get_md5(path)", '!= ""', /built again/),
      ],
      problems: ({ importLog, imported, outside, rebuilt }) => [
        ...(rebuilt.nodes && !rebuilt.is_imported ? [] : ["a level that was built again came from its old import"]),
        ...importLog,
        ...(imported.nodes.occluder ? [] : ["it has no occluder"]),
        ...(imported.is_imported && !outside.is_imported ? [] : ["both were loaded the same way"]),
        ...Object.keys({ ...imported.nodes, ...outside.nodes })
          .filter((path) => imported.nodes[path] !== outside.nodes[path])
          .map((path) => `${path} is ${imported.nodes[path]}, and at run time ${outside.nodes[path]}`),
      ],
    },
    mipmaps: {
      applies: only("plot"),
      faults: [addon("noMipmaps", "level.gd", "Looks.add_mipmaps(_model)", "pass", /no mipmaps/)],
      problems: ({ imported, outside }) =>
        [imported, outside].filter((seen) => seen.flat_textures).map((seen) => `${seen.flat_textures} have no mipmaps`),
    },
    markers: {
      applies: only("plot"),
      faults: [addon("lostScene", "level.gd", "place.orthonormalized() * ", "", /0 of 3/)],
      problems({ imported, sidecar }) {
        const markers = sidecar.props.filter(({ name }) => name === "ghost").length;
        return imported.ghosts === markers ? [] : [`${imported.ghosts} of ${markers} scenes are on their markers`];
      },
    },
    errors: {
      applies: only("plot"),
      faults: [addon("anyVersion", "sidecar.gd", "VERSION := 1", "VERSION := 2", /later/)],
      problems: ({ bad, refusals }) =>
        bad
          .filter(({ words }, index) => !words.test(refusals[index]?.error))
          .map(({ words }) => `it never says ${words}`),
    },
    released: {
      applies: only("plot"),
      faults: [addon("noOldLocks", "sidecar.gd", "door.key >= 0", "false", /are shut/)],
      problems({ released }) {
        if (released.error) return [released.error];
        const locks = readJson(RELEASED)
          .doors.filter(({ key }) => key >= 0)
          .map(({ id }) => id);
        const collides = Object.keys(released.nodes).some((path) => path.endsWith("room_0_floor/StaticBody3D"));
        return [
          ...(`${released.shut}` === `${locks}` ? [] : [`doors ${released.shut} are shut, and ${locks} locked`]),
          ...(collides ? [] : ["its floor has no collider"]),
          ...(released.plain_shapes === locks.length + readJson(RELEASED).keys.length
            ? []
            : ["a gate or a key is unseen"]),
        ];
      },
    },
    edited: {
      applies: only("plot"),
      faults: [addon("editsLost", "level.gd", "(sidecar_path, edited_model)", "(sidecar_path)", /edited model/)],
      problems: ({ again }) => [
        ...(again.plays_edited ? [] : ["it doesn't play the edited model"]),
        ...["has been played", "has been moved"]
          .filter((words, index) => !again.refusals[index]?.includes(words))
          .map((words) => `it never says that a model ${words}`),
      ],
    },
    listener: {
      applies: only("plot"),
      faults: [addon("staleNews", "level.gd", "if model == _model:\n\t\troom", "if true:\n\t\troom", /signals/)],
      problems: ({ again: { events } }) =>
        `${events}` === "loaded,start" ? [] : [`a listener opened another level, and the signals were ${events}`],
    },
    secret: {
      applies: only("plot"),
      faults: [[panelOfFloor, /the panel is/, "plot"]],
      problems({ panel }) {
        // The panel takes the middle 54% of the picture.
        const [own, wall] = [meanColor(panel, 0.25, 0.75), meanColor(panel, 0.02, 0.22)];
        const isAlike = own.every((value, channel) => Math.abs(value / wall[channel] - 1) < 0.08);
        return isAlike ? [] : [`the panel is ${own.map(Math.round)}, and its wall ${wall.map(Math.round)}`];
      },
    },
    sun: {
      applies: only("plot"),
      faults: [addon("noSlabs", "level.gd", "if ceiling_shadows:", "if false:", /sunlit/)],
      problems: ({ sun }) =>
        sun.filter((shot) => blackShare(shot) < 1 - FLAMES).map((shot) => `${shot.picture} is sunlit`),
    },
    lit: {
      applies: only("large"),
      faults: [addon("allLit", "level.gd", "draw_only_near := true", "draw_only_near := false", /black/, "large")],
      problems: ({ lit }) => blackRooms(lit),
    },
    draw_calls: {
      applies: only("large"),
      faults: [addon("allDrawn", "sight.gd", "if home and", "if false and", /draw calls/, "large")],
      problems: ({ lit }) =>
        lit
          .filter(({ calls }) => !(calls > 0 && calls < MOST_DRAW_CALLS))
          .map(({ picture, calls }) => `${picture} takes ${calls} draw calls`),
    },
    whole: {
      applies: only("large"),
      faults: [addon("shortSight", "sight.gd", "elif ahead > 0:", "elif false:", /lacks/, "large")],
      problems: ({ near, all }) =>
        near
          .filter((shot, index) => differingShare(shot, all[index]) > 0.0005)
          .map(({ picture }) => `${picture} lacks a part`),
    },
  },
};
