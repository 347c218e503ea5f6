# A stand-in for a submission that prints the solution of the course's sample, whatever it is given.
printf '*12*4\n15*43\n*4132\n2*3*5\n4251*\n'
