// Has pzpr, the library behind pzv.jp, write puzzles as a URL and as a file.
//
// Each line of standard input is JSON: {"genre", "rows": of words, and perhaps "stars"}. With
// "stars", the words are the labels of regions. Each line of output is JSON: {"url", "file"}.

import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const pzpr = createRequire(import.meta.url)("pzpr");

for await (const line of createInterface({ input: process.stdin })) {
  const { genre, rows, stars } = JSON.parse(line);
  // A Kakuro's first row and column lie outside its board.
  const margin = Number(genre === "kakuro");
  const size = `${rows[0].length - margin}/${rows.length - margin}`;
  const puzzle = new pzpr.Puzzle().open(`${genre}/${size}`);
  const { board } = puzzle;
  const words = rows.flat();
  if (stars) {
    board.starCount.count = stars;
    for (const border of Array.from(board.border)) {
      const [one, other] = border.sidecell.map((cell) => words[cell.id]);
      border.ques = Number(one !== other);
    }
  } else if (margin) {
    for (const [index, word] of words.entries()) {
      const [col, row] = [index % rows[0].length, Math.floor(index / rows[0].length)];
      if (index === 0 || word === "0") continue;
      const [qnum2, qnum] = (word === "-" ? "," : word).split(",").map(Number);
      Object.assign(board.getobj(2 * col - 1, 2 * row - 1), { ques: 51, qnum, qnum2 });
    }
  } else {
    for (const [index, word] of words.entries()) {
      board.cell[index].qnum = { "-": -1, x: -2, w: 1, b: 2 }[word] ?? Number(word);
    }
  }
  board.rebuildInfo();
  console.log(JSON.stringify({ url: puzzle.getURL(), file: puzzle.getFileData() }));
}
