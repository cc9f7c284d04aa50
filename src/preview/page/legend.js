// What the colours and marks of plans mean. The marks are drawn as ../../export/plan draws them.

import { html, svg } from "page/dom.js";

const [MAP, ROOM, CORRIDOR, KEY] = ["#20242c", "#d9d2c0", "#8f96a3", "#e6194b"];
const LETTER = { fill: "none", stroke: "#fff", "stroke-width": 1.2 };

/** @type {Record<string, [label: string, ground: string, ...shapes: Record<string, string | number>[]]>} */
const MARKS = {
  spawn: ["Spawn", ROOM, { d: "M5 8a3 3 0 1 0 6 0 3 3 0 0 0-6 0", fill: "#fff", stroke: MAP, "stroke-width": 1.4 }],
  corridor: ["Corridor", MAP, { d: "M0 5h16v6H0z", fill: CORRIDOR }],
  door: ["Door", ROOM, { d: "M8 0h8v16H8z", fill: CORRIDOR }, { d: "M8 0v16", stroke: "#7a4a1e", "stroke-width": 3 }],
  path: ["Main path", ROOM, { d: "M0 12h6l4-8h6", fill: "none", stroke: "#e8590c", "stroke-width": 2 }],
  up: ["Stairs up", "#596273", { d: "M4 4v8l9-4z", fill: "#fff" }],
  down: ["Stairs down", "#596273", { d: "M12 4v8L3 8z", fill: "#14171c" }],
  key: ["Key", ROOM, { d: "M3 8a5 5 0 1 0 10 0A5 5 0 0 0 3 8", fill: KEY }],
  lock: ["Its locks", ROOM, { d: "M3 3h10v10H3z", fill: KEY }],
  secret: ["Secret door", ROOM, { d: "M3 3h10v10H3z", fill: "#343a46" }, { d: "M10 6H6v2h4v2H6", ...LETTER }],
  one_way: ["One-way door", ROOM, { d: "M4 2v12l10-6z", fill: "#7048e8", stroke: "#fff", "stroke-width": 0.8 }],
  pit: ["Pit", ROOM, { d: "M3 4h10v8H3z", fill: "#2f5f8f", "fill-opacity": 0.7 }],
  light: ["Light", ROOM, { d: "M5 5h6v6H5z", fill: "#ffd43b", stroke: MAP, "stroke-width": 0.6 }],
  solid: ["Solid prop", ROOM, { d: "M4 5h8v6H4z", fill: "#8a5a2b" }],
  prop: ["Other prop", ROOM, { d: "M8 4l4 4-4 4-4-4z", fill: "#2a9d8f" }],
  cut: ["Split line", MAP, { d: "M9 0v16M0 6h9", stroke: "#4a5366", "stroke-width": 1.5 }],
};

/**
 * @param {string} ground
 * @param {Record<string, string | number>[]} shapes
 */
function swatch(ground, shapes = []) {
  const paths = [{ d: "M0 0h16v16H0z", fill: ground }, ...shapes].map((shape) => svg("path", shape));
  return svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, paths);
}

/**
 * The roles and marks that any of `levels` has. Two specs may give one role different colours.
 * @param {Level[]} levels
 */
export function legendOf(levels) {
  /** @type {Map<string, Set<string>>} */
  const roles = new Map();
  const marks = new Set();
  for (const level of levels) {
    for (const [name, color] of level.roles) roles.set(name, (roles.get(name) ?? new Set()).add(color));
    for (const mark of level.marks) marks.add(mark);
  }
  return {
    roles: [...roles].map(([name, colors]) => ({ name, colors: [...colors] })),
    marks: Object.keys(MARKS).filter((mark) => marks.has(mark)),
  };
}

/** @param {ReturnType<typeof legendOf>} legend */
export function legendLists({ roles, marks }) {
  const rooms = roles.map(({ name, colors }) =>
    html("li", {}, [...colors.map((color) => swatch(color)), html("span", { title: name }, [name])]),
  );
  const signs = marks.map((mark) => {
    const [label, ground, ...shapes] = MARKS[mark];
    return html("li", {}, [swatch(ground, shapes), html("span", {}, [label])]);
  });
  return [
    html("ul", { class: "legend", "aria-label": "Roles" }, rooms),
    html("ul", { class: "legend", "aria-label": "Marks" }, signs),
  ];
}
