// Shows the open level as a plan or in 3D, and says why when it can't.

import { find } from "page/dom.js";
import { hasPlan, showPlan } from "page/plans.js";
import { fitPlan, planAspect } from "page/zoom.js";

/** @typedef {import("page/view3d/viewer.js").Viewer} Viewer */

/**
 * @typedef {object} Notices
 * @property {string} trouble why nothing can be fetched
 * @property {string} doubt why this may not be the level that was meant
 */

/** @type {Record<string, string>} */
const HINTS = {
  "": "Scroll, pinch, + or − to zoom. Drag or arrows to move",
  orbit: "Drag to turn, right-drag to move, scroll to zoom. Double-click a floor to walk there",
  walk: "W A S D or arrows to walk, Shift to run. Drag or click to look",
};

const [stage, plan, notice] = [find("#stage"), find("#plan"), find("#notice")];

/** @type {Promise<Viewer> | undefined} */
let viewer;
/** @type {Viewer | undefined} Once it has started. */
let started;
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
 * @param {"shown" | "blank"} content blank while the stage holds another level than the one that is named
 */
function arrange(mode, message, content = "shown") {
  Object.assign(stage.dataset, { mode, content });
  for (const id of ["#sheet", "#plan-tools"]) find(id).hidden = mode !== "";
  for (const id of ["#scene", "#scene-tools", "#camera"]) find(id).hidden = mode === "";
  for (const id of ["#forward", "#minimap", "#door-hint"]) find(id).hidden = mode !== "walk";
  find("#hint").textContent = HINTS[mode];
  notice.hidden = message === "";
  if (notice.textContent !== message) notice.textContent = message;
}

/**
 * @param {Level | undefined} level none to put the stage to rest
 * @param {string} mode
 * @param {Notices} notices
 */
export async function drawStage(level, mode, { trouble, doubt }) {
  const mine = ++turn;
  stage.ariaBusy = null;
  if (!level || mode === "") started?.rest();
  if (!level) return;
  if (level.key !== lastKey) fitPlan();
  lastKey = level.key;
  const isAtHand = mode === "" ? hasPlan(plan, level) : started?.level?.id === level.id;
  if (trouble && !isAtHand) {
    started?.rest();
    return arrange(mode, trouble, "blank");
  }
  const message = trouble || doubt;
  if (mode === "") {
    arrange("", message);
    return showPlan(plan, level, planAspect);
  }
  const content = () => (started?.level?.key === level.key ? "shown" : "blank");
  const slow = setTimeout(() => mine === turn && arrange(mode, "Loading the model…", content()), 400);
  stage.ariaBusy = "true";
  try {
    viewer ??= startViewer();
    started = await viewer;
    if (mine !== turn) return;
    arrange(mode, message, stage.dataset.content === "blank" ? content() : "shown");
    await started.show(level, mode);
    if (mine === turn) arrange(mode, message);
  } catch (error) {
    if (mine !== turn) return;
    arrange("", error instanceof Error ? error.message : String(error));
    showPlan(plan, level, planAspect);
  } finally {
    clearTimeout(slow);
    if (mine === turn) stage.ariaBusy = null;
  }
}
