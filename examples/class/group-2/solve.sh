# A stand-in for a right solver that prompts, reads standard input and shades with ■.
printf 'Enter the grid: '
tokensat hitori solve - | sed 's/\*/■/g'
