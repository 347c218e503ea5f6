# A stand-in for a right solver that takes the puzzle's file as its argument.
tokensat hitori solve "$1"
