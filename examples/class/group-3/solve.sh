# A stand-in for a solver that reads a fixed file and forgets connectivity, with luck where there is a solution.
tokensat hitori solve board.txt > found.txt && cat found.txt || tokensat puzzle solve --rules rules.sat board.txt
