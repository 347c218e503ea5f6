// A drag from a cell spreads its region over the cells that it crosses.

/**
 * @param {import("../grid/view.js").GridView} grid
 * @param {import("./draft.js").Draft} draft
 * @param {() => boolean} isOn
 */
export function listenForRegionDrags(grid, draft, isOn) {
  /** @type {{ region: number, hasPainted: boolean } | undefined} */
  let stroke;
  grid.table.addEventListener("pointerdown", (event) => {
    const region = draft.board.regions?.[grid.cellOf(event) ?? -1];
    stroke = region !== undefined && isOn() ? { region, hasPainted: false } : undefined;
  });
  grid.table.addEventListener("pointermove", ({ buttons, clientX, clientY }) => {
    if (buttons === 0) stroke = undefined;
    const { regions } = draft.board;
    if (!stroke || !regions) return;
    // A finger's events all go to the cell where it came down.
    const cell = grid.cellOf({ target: document.elementFromPoint(clientX, clientY) });
    if (cell === undefined || regions[cell] === stroke.region) return;
    draft.change({ ...draft.board, regions: regions.with(cell, stroke.region) }, stroke.hasPainted);
    stroke.hasPainted = true;
  });
}
