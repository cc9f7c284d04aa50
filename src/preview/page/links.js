// A level's key in the page's address, and the way back from a key to its level.

/**
 * `depths.toml@7` for level 7, and `depths.toml@7~depths/7-2` for another seed of it. Neither depends on `--seeds`.
 * @param {string} spec
 * @param {Entry} entry
 */
export const keyOf = (spec, { number, keep }) => `${spec}@${number ?? 1}${keep ? `~${keep.seed}` : ""}`;

/**
 * The level that a link names, and what to say if it is missing or in doubt.
 * @param {string} key
 * @param {Level[]} all
 * @returns {{ level?: Level, doubt: string }}
 */
export function linked(key, all) {
  if (key === "") return { doubt: "" };
  const level = all.find((level) => level.key === key);
  if (level) return { level, doubt: "" };

  // `depths.toml:6` is the seventh of its spec's list, other seeds included.
  const counted = all.find(({ spec, slot }) => key === `${spec}:${slot}`);
  if (counted) {
    const doubt = "This link names a place in the list. If it was made with another --seeds, it meant another level.";
    return { level: counted, doubt: counted.slot > 0 ? doubt : "" };
  }
  const own = all.find((level) => !level.keep && key.startsWith(`${level.key}~`));
  if (own) {
    const seed = key.slice(own.key.length + 1);
    return {
      doubt: `${own.name} isn't here from the other seed “${seed}”: --seeds is lower, or its own seed has changed.`,
    };
  }
  return { doubt: `The level “${key}” isn't here: its spec has failed, been renamed or removed, or has fewer levels.` };
}
