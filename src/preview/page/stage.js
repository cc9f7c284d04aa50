// Shows the open level as a plan or in 3D, and says why when 3D can't be had.

import { find } from "page/dom.js";
import { showPlan } from "page/plans.js";
import { fitPlan } from "page/zoom.js";

/** @typedef {import("page/view3d/viewer.js").Viewer} Viewer */

/** @type {Record<string, string>} */
const HINTS = {
  "": "Scroll to zoom, drag to move",
  orbit: "Drag to turn, right-drag to move, scroll to zoom. Double-click a floor to walk there",
  walk: "W A S D or arrows to walk, Shift to run. Drag or click to look",
};

const [stage, notice] = [find("#stage"), find("#notice")];

/** @type {Promise<Viewer> | undefined} */
let viewer;
let lastKey = "";
/** Counts calls, as one that is slow to finish must not undo a later one. */
let turn = 0;

async function startViewer() {
  const { Viewer } = await import("page/view3d/viewer.js").catch(() => {
    throw new Error(
      "3D needs three.js from cdn.jsdelivr.net, which couldn't be reached or sent other files than the pinned ones. " +
        "Plans work without it. Once you are online, reload the page.",
    );
  });
  try {
    return new Viewer();
  } catch (cause) {
    throw new Error("3D needs WebGL 2, which this browser lacks or has turned off. Plans work without it.", { cause });
  }
}

/**
 * @param {string} mode
 * @param {string} message
 */
function arrange(mode, message = "") {
  stage.dataset.mode = mode;
  for (const id of ["#sheet", "#plan-tools"]) find(id).hidden = mode !== "";
  for (const id of ["#scene", "#scene-tools", "#camera"]) find(id).hidden = mode === "";
  find("#forward").hidden = mode !== "walk";
  find("#hint").textContent = HINTS[mode];
  notice.hidden = message === "";
  notice.textContent = message;
}

/**
 * @param {Level | undefined} level none to put the stage to rest
 * @param {string} mode
 */
export async function drawStage(level, mode) {
  const mine = ++turn;
  stage.ariaBusy = null;
  if (!level || mode === "") viewer?.then((started) => started.rest()).catch(() => {});
  if (!level) return;
  if (level.key !== lastKey) fitPlan();
  lastKey = level.key;
  if (mode === "") {
    arrange("");
    return showPlan(find("#plan"), level);
  }
  const slow = setTimeout(() => mine === turn && arrange(mode, "Loading the model…"), 400);
  stage.ariaBusy = "true";
  try {
    viewer ??= startViewer();
    const started = await viewer;
    if (mine !== turn) return;
    arrange(mode);
    await started.show(level, mode);
    if (mine === turn) arrange(mode);
  } catch (error) {
    if (mine !== turn) return;
    arrange("", error instanceof Error ? error.message : String(error));
    showPlan(find("#plan"), level);
  } finally {
    clearTimeout(slow);
    if (mine === turn) stage.ariaBusy = null;
  }
}
