// The addresses of the puzzle screens. Hitori keeps the area that it has always had.

import { isHitori } from "./puzzle.js";

/** @typedef {"play" | "explain" | "sat" | "tokens" | "edit"} ViewName */

/** @param {import("../api.js").PuzzleKind} kind */
export const areaOf = (kind) => (isHitori(kind) ? "#/hitori" : "#/puzzles");

/**
 * @param {import("../api.js").PuzzleKind} kind
 * @param {ViewName} view
 * @param {{ game?: string, draft?: string }} saves Their ids.
 */
export function routeOf(kind, view, saves) {
  const named = Object.entries(saves).flatMap(([name, id]) => (id ? `${name}=${id}` : []));
  const query = named.length > 0 ? `?${named.join("&")}` : "";
  // With no save to name, the address names the kind.
  const area = query || !kind.name || isHitori(kind) ? areaOf(kind) : `#/puzzles/${kind.name}`;
  return area + (view === "play" ? "" : `/${view}`) + query;
}
