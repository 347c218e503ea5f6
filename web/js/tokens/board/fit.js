// How large tokens can be if the whole board is to fit, and how wide to make its rows so that they
// come out even. The proportions are those of css/tokens/board.css, in token sizes.

const TOKEN_GAP = 0.16;
const PADDING = 0.22;
const BOX_GAP = 0.36;
/** Kept free around the board, for badges and focus rings, in pixels. */
const MARGIN = 12;
/** The line above the boxes that are added in play, in pixels. */
const RULE = 2;

/** The smallest token that is easy to read and to hit, in pixels. */
const SMALLEST = 24;
/**
 * Smaller ones are worth it only to see a whole board. For a finger, one token lies 24 pixels from
 * the next. For the eye, its letter can just be read.
 */
const TINIEST = { finger: 21, mouse: 18, eye: 16 };

/**
 * The width of a row, in token sizes. Small tokens need less of a margin beside them.
 * @type {(pixels: number, size: number) => number}
 */
const rowIn = (pixels, size) => (pixels - 2 * Math.min(MARGIN, size / 4)) / size;

/** @param {number} tokens */
const extent = (tokens) => tokens + (tokens - 1) * TOKEN_GAP + 2 * PADDING;

/**
 * The height of boxes with so many tokens each, flowing in rows of a width.
 * @param {number[]} lengths
 * @param {number} width
 */
function heightAt(lengths, width) {
  const across = Math.max(1, Math.floor((width - 2 * PADDING + TOKEN_GAP) / (1 + TOKEN_GAP)));
  let [above, row, used] = [0, 0, 0];
  for (const length of lengths) {
    const boxWidth = extent(Math.min(Math.max(length, 1), across));
    if (used > 0 && used + boxWidth > width) [above, row, used] = [above + row + BOX_GAP, 0, 0];
    used += boxWidth + BOX_GAP;
    row = Math.max(row, extent(Math.max(1, Math.ceil(length / across))));
  }
  return above + row;
}

/**
 * @param {number[]} lengths How many tokens each box has.
 * @param {number[]} added The same for the boxes under the line.
 * @param {{ width: number, height: number }} room In pixels.
 * @param {number} largest
 * @param {keyof typeof TINIEST} user
 * @returns {{ size: number, width: number }} In pixels.
 */
export function fit(lengths, added, room, largest, user) {
  const height = room.height - 2 * MARGIN - (added.length > 0 ? RULE : 0);
  const heightIn = (/** @type {number} */ width) =>
    heightAt(lengths, width) + (added.length > 0 ? 2 * BOX_GAP + heightAt(added, width) : 0);
  const rowAt = (/** @type {number} */ at) => rowIn(room.width, at);
  const longest = extent(Math.min(12, Math.max(1, ...lengths, ...added)));
  let size = Math.max(SMALLEST, Math.min(largest, Math.floor((room.width - 2 * MARGIN) / longest)));
  // The badges of large tokens need more than the margin.
  const overflows = (/** @type {number} */ at) =>
    heightIn(rowAt(at)) * at + Math.max(0, BOX_GAP * at - 2 * MARGIN) > height;
  const least = overflows(TINIEST[user]) ? SMALLEST : TINIEST[user];
  while (size > least && overflows(size)) size -= 1;

  const tallest = heightIn(rowAt(size));
  if (tallest * size > height) {
    // It scrolls anyway, so the tokens may as well grow until the rows are full.
    while (size < 1.4 * SMALLEST && heightIn(rowAt(size + 1)) <= tallest) size += 1;
    return { size, width: room.width };
  }
  let narrowest = rowAt(size);
  while (narrowest - 0.25 > longest && heightIn(narrowest - 0.25) <= tallest) {
    narrowest -= 0.25;
  }
  return { size, width: Math.ceil(narrowest * size) + 2 };
}
