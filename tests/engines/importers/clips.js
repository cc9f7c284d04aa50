// Plays props' clips in three.js, Blender and Godot, each with its script from docs/: many props at once, and some not at all.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Matrix4 } from "three";
import { levelUrl, withBrowser } from "../lib/browser.js";
import { boundsOf, clipsIn, modelsOf, posedCorners } from "../lib/clips.js";
import { edit } from "../lib/edit.js";
import { io } from "../lib/gltf.js";
import { CASES, KIT_CASES, modelPath } from "../lib/levels.js";
import { importProject } from "../lib/project.js";
import { shownFor } from "../lib/props.js";
import { distance, shown } from "../lib/space.js";
import { docScript, readJson, run, SUITE, tool } from "../lib/tools.js";

/** Seconds into each clip. It is a whole frame in Blender. */
const TIME = 0.25;
/** Metres. Godot resamples a clip and thins it out, and Blender turns along a chord. */
const TOLERANCE = { rest: 0.005, playing: 0.03 };

/** The clip for each placed model. A rule's take their clips in turn, and after each round one stays still. */
async function jobs(level) {
  const [all, turns] = [[], {}];
  for (const prop of level.sidecar.props)
    for (const model of modelsOf(level, prop)) {
      const clips = await clipsIn(model.path);
      turns[prop.name] = (turns[prop.name] ?? -1) + 1;
      all.push({ prop, model, clip: clips[turns[prop.name] % (clips.length + 1)] });
    }
  return all;
}

/** As docs/models.md says that a clip's name is written. */
const word = (clip) => clip.match(/\w+/g).join("_");

async function task(level) {
  const playing = (await jobs(level)).filter(({ clip }) => clip);
  return { time: TIME, clips: playing.map(({ model, clip }) => ({ owner: model.owner, clip: word(clip) })) };
}

/** Each gives, for each level, its nodes `before` and `after`, the clips that are `missing`, and those that loop. */
const PLAYERS = {
  generic(levels, tasks, folder) {
    writeFileSync(join(folder, "play_clip.js"), docScript("models.md", "play_clip.js"));
    return withBrowser(folder, async (page) => {
      const [seen, play] = [[], async (task) => (await import("/browser/clips.js")).observe(task)];
      for (const [index, level] of levels.entries())
        seen.push(await page.evaluate(play, { ...tasks[index], url: levelUrl(folder, modelPath(level)) }));
      return seen;
    });
  },
  blender(levels, tasks, folder) {
    const [task, result] = [join(folder, "task.json"), join(folder, "seen.json")];
    const each = tasks.map((one, index) => ({ ...one, model: modelPath(levels[index]) }));
    writeFileSync(task, JSON.stringify({ script: docScript("blender.md", "play_clip.py"), levels: each }));
    run(tool("blender"), ["-B", join(SUITE, "blender/clips.py"), task, result]);
    return readJson(result);
  },
  godot(levels, tasks, folder) {
    const project = importProject(folder);
    return levels.map((level, index) => {
      const [task, result] = ["task", "seen"].map((ending) => `${modelPath(level)}.${ending}`);
      writeFileSync(task, JSON.stringify({ ...tasks[index], model: project.resource(modelPath(level)) }));
      const log = project.headless("--quit-after", "600", "--script", "clips.gd", "--", task, result);
      return { ...readJson(result), log };
    });
  },
};

async function observe(levels, folder) {
  const seen = new Map();
  for (const [engine, play] of Object.entries(PLAYERS)) {
    const own = levels.filter((level) => level.flags.includes(engine));
    const reports = own.length ? await play(own, await Promise.all(own.map(task)), folder) : [];
    for (const [index, report] of reports.entries()) seen.set(own[index], report);
  }
  return levels.map((level) => seen.get(level));
}

/** How each prop's bounds differ from those of its source models, in `state`. */
async function poseProblems(nodes, level, state) {
  const written = (await io.read(modelPath(level))).getRoot().listNodes();
  const [problems, moved, all] = [[], new Set(), await jobs(level)];
  for (const prop of level.sidecar.props) {
    // The `props` check of each importer judges where this node is.
    const matrix = new Matrix4().fromArray(written.find((node) => node.getName() === prop.node).getWorldMatrix());
    const own = all.filter((job) => job.prop === prop);
    const bounds = async (plays) => {
      const corners = own.map((job) => posedCorners(job.model, plays(job) ? job.clip : undefined, TIME));
      return boundsOf((await Promise.all(corners)).flat(), matrix);
    };
    const apart = (a, b) => Math.max(distance(a.min, b.min), distance(a.max, b.max));
    const [seen, wanted] = [shownFor(nodes, prop), await bounds(() => state === "playing")];
    const spans = ({ min, max }) => `${shown(min)} to ${shown(max)}`;
    if (!(apart(seen, wanted) < TOLERANCE[state]))
      problems.push(`${prop.node} spans ${spans(seen)}, not ${spans(wanted)}`);
    for (const job of own)
      if (apart(wanted, await bounds((other) => other !== job)) > 2 * TOLERANCE.playing)
        moved.add(`${prop.name} ${job.clip}`);
  }
  const untried = all.filter(({ prop, clip }) => state === "playing" && clip && !moved.has(`${prop.name} ${clip}`));
  return [...problems, ...untried.map(({ prop, clip }) => `no ${prop.name} would show whether ${clip} plays`)];
}

const editClips = (level, change) => edit(level, ({ root }) => change(root.listAnimations()));
const noRestClip = (level) => editClips(level, ([rest]) => rest.dispose());
const lostClip = (level) => editClips(level, ([, first]) => first.dispose());
const loopInName = (level) => editClips(level, (clips) => clips.at(-1).setName("pump-loop"));
/** Each clip of the first prop moves the next prop's parts. */
const sharedClips = (level) =>
  editClips(level, ([, ...clips]) => {
    const ending = (clip) => clip.getName().split("__").at(-1);
    const next = clips.slice(1).find((clip) => ending(clip) === ending(clips[0]));
    clips[0].listChannels()[0].setTargetNode(next.listChannels()[0].getTargetNode());
  });
const inEach = (fault, message, name) => Object.keys(PLAYERS).map((engine) => [fault, message, name, engine]);

export default {
  cases: [...CASES, ...KIT_CASES].filter(({ name }) => ["animated", "kenney_dungeon"].includes(name)),
  fixedSeeds: true,
  builds: Object.keys(PLAYERS).map((engine) => ["--engine", engine]),
  observe,
  checks: {
    rest: {
      faults: [
        [noRestClip, /_prop spans/, "animated", "blender"],
        [noRestClip, /_prop spans/, "kenney_dungeon", "blender"],
      ],
      problems: ({ before }, level) => poseProblems(before, level, "rest"),
    },
    named: {
      faults: [...inEach(lostClip, /there is no clip/, "animated"), [loopInName, /pump loops/, "animated", "godot"]],
      problems: ({ missing, looping = [], log = [] }) => [
        ...missing.map((name) => `there is no clip ${name}`),
        ...looping.map((name) => `${name} loops`),
        ...log,
      ],
    },
    played: {
      faults: [
        ...inEach(sharedClips, /_prop spans/, "animated"),
        ...inEach(sharedClips, /_prop spans/, "kenney_dungeon"),
      ],
      problems: ({ after }, level) => poseProblems(after, level, "playing"),
    },
  },
};
