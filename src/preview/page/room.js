// The room that was clicked on the open plan: which it is, and what the sidecar says of it.

import { find, list, refill } from "page/dom.js";
import { panelsOf } from "page/panels.js";

/** Pixels that a pointer may slip by, before its click is a drag. */
const SLIP = 5;
/** The plan shows these, and they would bury the rest. */
const LEFT_OUT = ["id", "leaf", "outlines", "pits"];

/**
 * Calls `clicked` with the storey and the cell of each click on the plan.
 * @param {(storey: number, cell: number[]) => void} clicked
 */
export function onPlanClick(clicked) {
  let pressed = [0, 0];
  find("#sheet").addEventListener("pointerdown", ({ clientX, clientY }) => {
    pressed = [clientX, clientY];
  });
  find("#sheet").addEventListener("click", ({ clientX, clientY }) => {
    const plan = document.querySelector("#plan > svg");
    if (!plan || Math.hypot(clientX - pressed[0], clientY - pressed[1]) > SLIP) return;
    const { panels, width, depth } = panelsOf(plan);
    for (const [storey, panel] of panels.entries()) {
      const map = (panel.querySelector("rect") ?? panel).getBoundingClientRect();
      const shares = [(clientX - map.x) / map.width, (clientY - map.y) / map.height];
      if (shares.every((share) => share >= 0 && share < 1)) clicked(storey, [shares[0] * width, shares[1] * depth]);
    }
  });
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function written(value) {
  if (Array.isArray(value)) return value.map(written).join(", ");
  if (typeof value !== "object" || value === null) return String(value);
  const pair = (/** @type {[string, unknown]} */ [name, own]) =>
    `${name}\u00a0${typeof own === "object" ? JSON.stringify(own) : own}`;
  return Object.entries(value).map(pair).join(", ");
}

/**
 * @param {Sidecar} sidecar
 * @param {number} id
 * @returns {[string, string][]}
 */
function rowsOf({ rooms, doors, keys, props }, id) {
  const isHere = (/** @type {{ room: number }} */ { room }) => room === id;
  const keyName = (/** @type {number} */ key) => keys[key].name || key;
  const gate = (/** @type {Sidecar["doors"][0]} */ { kind, key }) => (key < 0 ? kind : `${kind} ${keyName(key)}`);
  const byRule = Map.groupBy(props.filter(isHere), ({ name }) => name);
  const held = {
    doors: doors.filter(isHere).map((door) => (door.kind === "open" ? door.id : `${door.id} (${gate(door)})`)),
    keys: keys.flatMap((key, index) => (isHere(key) ? [keyName(index)] : [])),
    props: [...byRule].map(([name, alike]) => `${alike.length}\u00a0${name}`),
  };
  /** @type {[string, string][]} */
  const rows = Object.entries({ ...rooms[id], ...held }).map(([name, value]) => [name, written(value)]);
  return rows.filter(([name, text]) => text !== "" && !LEFT_OUT.includes(name));
}

/**
 * @param {Sidecar | undefined} sidecar
 * @param {number} id
 */
export function drawRoom(sidecar, id) {
  const rows = sidecar?.rooms[id] ? rowsOf(sidecar, id) : [];
  refill(find("#room"), [id, rows], () => [list(`Room ${id}`, rows)]);
}
