# A backtracking solver of 9x9 Sudoku, for compact rows with dots. `-v skip=box` forgets a rule.
function free(p, d) { return !(("row", int(p / 9), d) in used || ("column", p % 9, d) in used || ("box", box(p), d) in used) }
function box(p) { return int(p / 27) * 3 + int(p % 9 / 3) }
function put(p, d) {
  cell[p] = d
  if (skip != "row") used["row", int(p / 9), d]
  if (skip != "column") used["column", p % 9, d]
  if (skip != "box") used["box", box(p), d]
}
function take(p, d) {
  cell[p] = "."
  delete used["row", int(p / 9), d]; delete used["column", p % 9, d]; delete used["box", box(p), d]
}
function solve(p,   d) {
  while (p < 81 && cell[p] != ".") p++
  if (p == 81) return 1
  for (d = 1; d <= 9; d++) if (free(p, d)) { put(p, d); if (solve(p + 1)) return 1; take(p, d) }
  return 0
}
!/^[1-9.]+$/ || length($0) != 9 { bad = 1 }
{ text = text $0 }
END {
  if (bad || NR != 9) { print "bad input" | "cat >&2"; exit 1 }
  for (p = 0; p < 81; p++) {
    cell[p] = d = substr(text, p + 1, 1)
    if (d != ".") { if (!free(p, d)) clash = 1; put(p, d) }
  }
  if (clash || !solve(0)) { print "No solution exists."; exit }
  for (p = 0; p < 81; p++) printf "%s%s", cell[p], p % 9 == 8 ? "\n" : ""
}
