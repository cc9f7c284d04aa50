// The list of specs. Choosing one shows its levels alone.

import { find, html, refill } from "page/dom.js";
import { number } from "page/metrics.js";
import { link } from "page/route.js";

const nav = find("#specs");

/**
 * How much of their paths all have in common, in whole folders.
 * @param {string[]} paths
 */
function sharedLength(paths) {
  let shared = paths[0]?.replace(/[^/]*$/, "") ?? "";
  while (!paths.every((path) => path.startsWith(shared))) shared = shared.replace(/[^/]*\/$/, "");
  return shared.length;
}

/**
 * @param {Spec[]} specs
 * @param {string} chosen
 */
export function drawSpecs(specs, chosen) {
  const shared = sharedLength(specs.map(({ path }) => path));
  const rows = specs.map(({ path, failed, levels }) => ({
    path,
    failed,
    label: path.slice(shared),
    count: levels.length,
  }));
  rows.unshift({ path: "", failed: false, label: "All specs", count: rows.reduce((sum, row) => sum + row.count, 0) });
  refill(nav, rows, () =>
    rows.map(({ path, failed, label, count }) =>
      link({ spec: path }, { title: path }, [
        html("span", {}, [label]),
        html("small", { class: failed && "failed" }, [failed ? "failed" : number(count)]),
      ]),
    ),
  );
  for (const [index, { path }] of rows.entries()) nav.children[index].ariaCurrent = String(path === chosen);
}
