// The small plan over the walk: the walker's storey with its main path, where they stand, and what is near.

import { fill, find } from "page/dom.js";
import { panelsOf } from "page/panels.js";
import { drawing } from "page/plans.js";

/** Cells a side. Of a larger map, only the part round the walker is shown. */
const MOST_CELLS = 72;
/** Metres from a door at which it is explained. */
const NEAR = 4;
/** Clockwise from the top of the plan. */
const COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

const [sheet, walker] = [find("#minimap .plan"), find("#walker")];
const [heading, doorHint] = [find("#minimap figcaption"), find("#door-hint")];

export class Minimap {
  #model;
  #plan;
  #layout;
  /** The doors that have a gate, or have a prop in them. */
  #shut;

  /** @param {import("page/view3d/model.js").Model} model */
  constructor(model) {
    this.#model = model;
    this.#plan = drawing(model.planText);
    this.#layout = panelsOf(this.#plan);
    for (const panel of this.#layout.panels) {
      panel.removeAttribute("transform");
      panel.querySelector(":scope > text")?.remove();
    }
    const filled = new Set(model.sidecar.props.map(({ door }) => door));
    this.#shut = model.sidecar.doors.filter(({ id, kind }) => kind !== "open" || filled.has(id));
    fill(this.#plan, []);
    fill(sheet, [this.#plan]);
  }

  /**
   * @param {import("three").Vector3} feet
   * @param {number} bearing degrees clockwise from the top of the plan, from 0 to 360
   */
  draw(feet, bearing) {
    const { cell_size, storeys } = this.#model.sidecar.map;
    const { panels, width, depth } = this.#layout;
    const storey = this.#model.storeyAt(feet.y);
    if (this.#plan.firstChild !== panels[storey]) fill(this.#plan, [panels[storey]]);

    const side = Math.min(Math.max(width, depth), MOST_CELLS);
    const [x, z] = [feet.x / cell_size, feet.z / cell_size];
    const [left, top] = [windowStart(x, side, width), windowStart(z, side, depth)];
    const viewBox = `${left} ${top} ${side} ${side}`;
    if (this.#plan.getAttribute("viewBox") !== viewBox) this.#plan.setAttribute("viewBox", viewBox);
    const [across, down] = [(100 * (x - left)) / side, (100 * (z - top)) / side];
    Object.assign(walker.style, { left: `${across}%`, top: `${down}%`, rotate: `${bearing}deg` });

    const facing = COMPASS[Math.round(bearing / 45) % COMPASS.length];
    heading.textContent = storeys > 1 ? `Storey ${storey} · ${facing}` : `Facing ${facing}`;
    const hint = this.#hintAt(feet, storey);
    if (doorHint.textContent !== hint) doorHint.textContent = hint;
  }

  /**
   * @param {import("three").Vector3} feet
   * @param {number} storey
   */
  #hintAt(feet, storey) {
    const { rooms, keys } = this.#model.sidecar;
    const gap = (/** @type {{ position: Point }} */ { position }) => feet.distanceTo(position);
    const near = this.#shut.filter((door) => rooms[door.room].storey === storey && gap(door) < NEAR);
    const door = near.sort((a, b) => gap(a) - gap(b)).at(0);
    if (!door) return "";
    if (door.kind === "secret") return "A secret door, whose panel a game removes. Here you can walk through it.";
    if (door.kind === "one_way") return `One-way, into room ${door.room}. Here you can walk through both ways.`;
    if (door.key < 0) return "A game opens this door. Here you can walk through it.";
    const room = rooms[keys[door.key].room];
    const where = room.storey === storey ? "" : `, on storey ${room.storey}`;
    return `Locked: key ${keys[door.key].name || door.key} is in room ${room.id}${where}. Here you can walk through.`;
  }
}

/**
 * Where the part in view starts along one side. It moves in jumps, as a large plan is slow to draw again.
 * @param {number} walker
 * @param {number} side of the part
 * @param {number} length of the map
 */
function windowStart(walker, side, length) {
  if (length <= side) return (length - side) / 2;
  const jump = side / 4;
  return Math.min(Math.max(Math.round(walker / jump) * jump - side / 2, 0), length - side);
}
