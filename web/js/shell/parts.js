// Generated from src/api by `UPDATE_TYPES=1 cargo test --lib typescript`.

export const OPERATIONS_BY_PART = {
  tokens: ["tokens.position", "tokens.forced", "tokens.convert", "tokens.paint", "tokens.link", "tokens.open", "tokens.replay", "tokens.export", "tokens.course", "tokens.closing-rounds", "tokens.last-winnable", "tokens.hint", "tokens.winnable", "tokens.minimal-set", "tokens.check-proof", "tokens.generate", "tokens.daily", "tokens.look-aheads", "tokens.par", "tokens.score", "tokens.race", "watch.examples", "watch.rule", "watch.run", "watch.figure", "watch.proof", "watch.tree", "lab.profile", "lab.make-study", "lab.open-study"],
  puzzles: ["puzzle.kinds", "puzzle.link", "puzzle.open", "puzzle.describe", "puzzle.rules", "puzzle.position"],
  logic: ["logic.examples", "logic.link", "logic.open", "logic.upgrade", "logic.read", "logic.cnf", "logic.export", "logic.steps", "logic.table", "logic.solve", "logic.count", "tokens.read"],
  exercises: ["exercise.check", "exercise.new", "exercise.print", "exercise.link", "exercise.open", "exercise.answers", "tokens.opening", "tokens.write"],
  solving: ["puzzle.hint", "puzzle.read", "puzzle.write", "puzzle.draw", "puzzle.generate", "puzzle.assess", "puzzle.inspect", "puzzle.explain", "puzzle.sat", "puzzle.tokens", "puzzle.audit", "logic.audit"],
};
