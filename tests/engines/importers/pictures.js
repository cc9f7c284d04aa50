// A lit room from one camera in three.js, Blender, and Godot's Forward+ and Compatibility renderers.

import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { DRAW } from "../lib/draw.js";
import * as fault from "../lib/faults.js";

const [COLUMNS, ROWS] = [4, 3];
/** The most by which two renderers may differ, as a ratio of sRGB lumas: over the picture, and in any tile of it. */
const ALIKE = { whole: 1.15, tile: 1.4 };
/** The most of a picture that may be black (a luma under 10 of 255), or burnt out (red at its limit). */
const SHARE = { black: 0.05, burnt: 0.03 };

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const ratio = (a, b) => Math.max(a / b, b / a);

function measure({ renderer, picture }) {
  const { width, height, data } = PNG.sync.read(readFileSync(picture));
  const pixels = Array.from({ length: width * height }, (_, index) => {
    const [r, g, b] = data.subarray(4 * index);
    const tile =
      Math.floor((COLUMNS * (index % width)) / width) + COLUMNS * Math.floor((ROWS * index) / width / height);
    return { tile, red: r, luma: 0.3 * r + 0.59 * g + 0.11 * b };
  });
  const luma = (some) => mean(some.map((pixel) => pixel.luma));
  return {
    renderer,
    picture,
    whole: luma(pixels),
    tiles: Array.from({ length: COLUMNS * ROWS }, (_, tile) => luma(pixels.filter((pixel) => pixel.tile === tile))),
    black: mean(pixels.map((pixel) => pixel.luma < 10)),
    burnt: mean(pixels.map((pixel) => pixel.red === 255)),
  };
}

/** By case, so that a broken level is compared with the other engines' sound ones. */
const sound = new Map();

function differences(ours, theirs) {
  const told = (a, b, where) =>
    `${ours.renderer} has a luma of ${a.toFixed(1)} ${where}, and ${theirs.renderer} ${b.toFixed(1)}`;
  if (!(ratio(ours.whole, theirs.whole) < ALIKE.whole)) return [told(ours.whole, theirs.whole, "in all")];
  return ours.tiles.flatMap((luma, tile) =>
    ratio(luma, theirs.tiles[tile]) < ALIKE.tile ? [] : [told(luma, theirs.tiles[tile], `in tile ${tile}`)],
  );
}

/** Drawing in software is slow, so only these cases are drawn. */
const PICTURED = ["lit", "kaykit", "kenney"];

export default {
  builds: Object.keys(DRAW).map((engine) => ["--engine", engine]),
  // In another draw a prop may stand in front of the camera.
  fixedSeeds: true,
  async observe(levels, folder) {
    const shots = [];
    for (const [engine, draw] of Object.entries(DRAW)) {
      const own = levels.filter((level) => level.flags.includes(engine));
      if (own.length) shots.push(...(await draw(own, folder)));
    }
    return levels.map((level) => {
      const pictures = shots.filter((shot) => shot.level === level).map(measure);
      if (!level.original) sound.set(level.case, [...(sound.get(level.case) ?? []), ...pictures]);
      return pictures;
    });
  },
  checks: {
    exposure: {
      applies: (_, name) => PICTURED.includes(name),
      faults: [
        [fault.noLights, /is black/, "lit"],
        [fault.blindingLights, /is burnt/, "lit", "godot"],
      ],
      problems: (pictures) =>
        pictures.flatMap((picture) =>
          Object.keys(SHARE)
            .filter((kind) => !(picture[kind] < SHARE[kind]))
            .map((kind) => `${(100 * picture[kind]).toFixed(0)}% of ${picture.picture} is ${kind}`),
        ),
    },
    // Blender's lamps have no range and cast shadows, so only in a single room can it match the others.
    alike: {
      applies: (_, name) => name === "lit",
      faults: [
        [fault.halvedLights, /^three has a luma .* in all/, "lit"],
        [fault.halvedLights, /^blender has a luma .* in all/, "lit", "blender"],
        [fault.halvedLights, /^godot_forward_plus has a luma .* in all/, "lit", "godot"],
        [fault.lopsidedLights, /in tile/, "lit"],
      ],
      problems(pictures, level) {
        const others = sound.get(level.case).filter(({ renderer }) => renderer !== pictures[0].renderer);
        if (others.length < 3) return ["another engine's picture is missing"];
        return pictures.flatMap((ours) => others.flatMap((theirs) => differences(ours, theirs)));
      },
    },
  },
};
