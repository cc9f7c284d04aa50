// Errors and warnings, below the page, as a terminal shows them.

import { fill, find, html, refill } from "page/dom.js";
import { counted } from "page/metrics.js";

const ESCAPE = "\u001b";
const COLORS = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

const panel = find("#problems");

// In the capturing phase, so that the same press doesn't also close a level or clear the filter.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || panel.hidden || !panel.hasAttribute("open")) return;
    panel.removeAttribute("open");
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/**
 * Turns a terminal's codes for weight and colour into spans.
 * @param {string} text
 */
function styled(text) {
  let [weight, color] = ["", ""];
  return text.split(`${ESCAPE}[`).map((part, index) => {
    const end = index === 0 ? -1 : part.indexOf("m");
    for (const code of part.slice(0, Math.max(end, 0)).split(";").map(Number)) {
      if (code === 0) [weight, color] = ["", ""];
      else if (code === 1) weight = "bold";
      else if ([3, 9].includes(Math.floor(code / 10))) color = COLORS[code % 10] ?? "";
    }
    return end + 1 < part.length && html("span", { class: `${weight} ${color}` }, [part.slice(end + 1)]);
  });
}

/**
 * @param {Problem[]} problems
 * @param {boolean} isStale whether some levels are from before the errors
 */
export function drawProblems(problems, isStale) {
  const errors = problems.filter((problem) => problem.is_error).length;
  const warnings = problems.length - errors;
  const counts = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")].filter(Boolean);
  panel.hidden = problems.length === 0;
  panel.classList.toggle("errors", errors > 0);
  fill(find("#problems summary"), [
    counts.join(", "),
    isStale && html("small", {}, ["Showing the last good levels"]),
    html("small", { class: "fold" }, ["Esc folds this"]),
  ]);
  refill(find("#problems div"), problems, () => {
    panel.toggleAttribute("open", true);
    return problems.map(({ text }) => html("pre", {}, styled(text)));
  });
}
