// The lines that keep another seed, with a button that copies them.

import { html } from "page/dom.js";

/** @param {Keep} keep */
export const howToKeep = ({ place, without }) => `Paste ${place}${without ? `, and build without ${without}` : ""}.`;

/** @param {Keep} keep */
export function keepLines(keep) {
  const { lines } = keep;
  const code = html("code", {}, [lines]);
  const button = html("button", { type: "button" }, ["Copy"]);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(`${lines}\n`);
      button.textContent = "Copied";
    } catch {
      // Browsers give no clipboard to a page from plain HTTP, as some CI servers serve it.
      getSelection()?.selectAllChildren(code);
      button.textContent = "Selected";
    }
    setTimeout(() => button.replaceChildren("Copy"), 1500);
  });
  return html("div", { class: "keep", title: howToKeep(keep) }, [code, button]);
}
