// The lines that keep another seed, with a button that copies them.

import { html } from "page/dom.js";

/** @param {Keep} keep */
export function keepLines({ lines, place }) {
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
  return html("div", { class: "keep", title: `Paste ${place}` }, [code, button]);
}
