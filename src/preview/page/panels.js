// A plan's panels, one for each storey, as ../../export/plan writes them.

/** @param {Element} plan */
export function panelsOf(plan) {
  const panels = [...plan.querySelectorAll(":scope > g")];
  const map = panels[0].querySelector("rect");
  const [width, depth] = ["width", "height"].map((side) => Number(map?.getAttribute(side)));
  return { panels, width, depth };
}

/**
 * Puts the panels in the grid that is largest in a box of this shape. The file's own grid is for a wide screen.
 * @param {Element} plan
 * @param {number} aspect the box's width over its height
 */
export function arrangePanels(plan, aspect) {
  const { panels, width, depth } = panelsOf(plan);
  // Above each panel is a gap that holds its heading.
  const gap = Number(panels[0].getAttribute("transform")?.match(/(\d+)\)/)?.[1]);
  const grids = panels.map((_, index) => {
    const columns = index + 1;
    const [across, down] = [columns * (width + gap) - gap, Math.ceil(panels.length / columns) * (depth + gap)];
    return { columns, across, down, boxWidth: Math.max(across, down * aspect) };
  });
  const { columns, across, down } = grids.reduce((best, grid) => (grid.boxWidth < best.boxWidth ? grid : best));
  for (const [storey, panel] of panels.entries()) {
    const [column, row] = [storey % columns, Math.floor(storey / columns)];
    panel.setAttribute("transform", `translate(${column * (width + gap)} ${row * (depth + gap) + gap})`);
  }
  plan.setAttribute("viewBox", `0 0 ${across} ${down}`);
}
