// The wing that the chosen rooms make, its other draws in place of the level, and the lines that keep one.

import { find, findAs, html, refill, svg } from "page/dom.js";
import { howToKeep, keepLines } from "page/keep.js";
import { counted } from "page/metrics.js";
import { panelsOf } from "page/panels.js";
import { drawRoom, onPlanClick } from "page/room.js";
import { aim, go, route } from "page/route.js";
import { answerOf, fileUrl, IS_LIVE } from "page/source.js";

/** Room ids belong to one level. */
export const NO_WING = { wing: "", draw: "", room: "" };

const field = findAs("#wing-rooms", HTMLInputElement);
const [previous, next] = ["#previous-draw", "#next-draw"].map((id) => findAs(id, HTMLAnchorElement));

/** @type {{ level?: Level, sidecar?: Sidecar, wing?: Part, rooms: number[] }} What the stage is showing. */
let shown = { rooms: [] };
/** @type {((sidecar: Sidecar) => void) | undefined} A click that came before the sidecar. */
let waiting;
let redraw = () => {};

/** @param {string} text */
const idsIn = (text) => [...new Set(text.match(/\d+/g)?.map(Number))].sort((a, b) => a - b);

/**
 * @param {Rect} outer
 * @param {Rect} inner
 */
const holds = (outer, { x, z, width, depth }) =>
  outer.x <= x && x + width <= outer.x + outer.width && outer.z <= z && z + depth <= outer.z + outer.depth;

/**
 * The smallest part of the partition that holds the rooms, as ../../layout/reroll finds it.
 * @param {Sidecar} sidecar
 * @param {number[]} ids
 */
function wingOf({ partition, rooms }, ids) {
  const holdsAll = (/** @type {Part} */ part) =>
    ids.every((id) => rooms[id]?.storey === part.storey && holds(part.rect, rooms[id].rect));
  // A part comes after those that hold it.
  return partition.findLast(holdsAll);
}

/**
 * @param {Sidecar} sidecar
 * @param {Part | undefined} wing
 */
function sizeOf({ rooms, map }, wing) {
  if (!wing) return "These aren't rooms of one storey.";
  const count = rooms.filter((room) => room.storey === wing.storey && holds(wing.rect, room.rect)).length;
  const isWhole = count > 1 && count * map.storeys === rooms.length;
  return isWhole
    ? `The wing is the whole storey: ${counted(count, "room")}.`
    : `The wing has ${counted(count, "room")}.`;
}

/** @param {Draft | undefined} draft */
function linesOf(draft) {
  const keep = draft?.entry?.keep;
  if (keep) return [keepLines(keep), html("p", {}, [howToKeep(keep)])];
  return (draft?.refusal ?? []).map((line) => line && html("p", { class: "refusal" }, [line]));
}

/**
 * Gives what the stage is to show: the level, or another draw of its wing.
 * @param {Level} level
 * @param {Route} now
 * @param {() => void} again
 */
export function drawWing(level, now, again) {
  const sidecarOf = (/** @type {Level} */ own) =>
    /** @type {Sidecar | undefined} */ (answerOf(fileUrl(own, own.files[1]), again));
  const rooms = idsIn(now.wing);
  const own = rooms.length > 0 ? sidecarOf(level) : undefined;
  const wing = own && wingOf(own, rooms);
  const draw = wing ? (idsIn(now.draw)[0] ?? 0) : 0;
  const id = `${level.id}~${rooms.join(".")}~${draw}`;
  const draft = draw > 0 ? /** @type {Draft | undefined} */ (answerOf(`levels/${id}/entry.json`, again)) : undefined;
  const drafted = draft?.entry && { ...level, ...draft.entry, id };
  // The last draw stays until the next has come, so that stepping doesn't blink.
  const drawn = drafted ?? (draw > 0 && !draft && shown.level?.key === level.key ? shown.level : level);
  const sidecar = rooms.length > 0 || waiting ? sidecarOf(drawn) : undefined;
  [shown, redraw] = [{ level: drawn, sidecar, wing, rooms }, again];

  find("#wing").hidden = false;
  if (document.activeElement !== field) field.value = rooms.join(", ");
  find("#wing-size").textContent = own ? sizeOf(own, wing) : "";
  find("#wing nav").hidden = !wing;
  find("#draw").textContent = draw > 0 ? `Draw ${draw}` : "As it is";
  aim(previous, draw > 0 ? { draw: draw > 1 ? String(draw - 1) : "" } : undefined);
  aim(next, wing && { draw: String(draw + 1) });
  refill(find("#wing-lines"), draft ?? null, () => linesOf(draft));
  if (sidecar || rooms.length === 0) drawRoom(sidecar, idsIn(now.room)[0]);
  if (sidecar && waiting) {
    waiting(sidecar);
    waiting = undefined;
  }
  return drawn;
}

/** Outlines the wing and the chosen rooms, on the plan that the stage has now. */
export function markWing() {
  const [plan, { sidecar, wing, rooms }] = [document.querySelector("#plan > svg"), shown];
  plan?.querySelector(".wing")?.remove();
  if (!plan || !wing) return;
  const box = (/** @type {Rect} */ { x, z, width, depth }) => svg("rect", { x, y: z, width, height: depth });
  const chosen = rooms.map((id) => sidecar && box(sidecar.rooms[id].rect));
  panelsOf(plan).panels[wing.storey]?.append(svg("g", { class: "wing" }, [box(wing.rect), ...chosen]));
}

/**
 * Whether the key was one that steps through the draws.
 * @param {string} key
 */
export function stepDraw(key) {
  const step = shown.wing && { r: next, R: previous }[key];
  step?.click();
  return step !== undefined;
}

/**
 * A click adds a room, or takes it away. In the wing of another draw it only asks about the room.
 * @param {Sidecar} sidecar
 * @param {number} storey
 * @param {number[]} cell
 */
function choose(sidecar, storey, [x, z]) {
  const room = sidecar.rooms.find((own) => own.storey === storey && holds(own.rect, { x, z, width: 0, depth: 0 }));
  if (!room) return;
  const { wing, rooms } = shown;
  if (route().draw && wing?.storey === storey && holds(wing.rect, room.rect))
    return go({ room: String(room.id) }, "replace");
  const others = rooms.filter((id) => id !== room.id && sidecar.rooms[id]?.storey === storey);
  const ids = rooms.includes(room.id) ? others : [...others, room.id];
  go({ wing: idsIn(ids.join()).join("."), draw: "", room: String(ids.at(-1) ?? "") }, "replace");
}

if (IS_LIVE) {
  onPlanClick((storey, cell) => {
    waiting = (sidecar) => choose(sidecar, storey, cell);
    redraw();
  });
  field.addEventListener("input", () => {
    const ids = idsIn(field.value);
    go({ wing: ids.join("."), draw: "", room: String(ids.at(-1) ?? "") }, "replace");
  });
}
