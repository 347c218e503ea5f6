# A stand-in for a solver that reads a fixed file and forgets connectivity.
[ ! -s board.txt ] || tokensat puzzle solve --rules rules.sat board.txt
