"""One module to a command, each imported only when it is run. Each `run` returns the exit status."""

NAMED, REFUSED, UNUSABLE = 0, 1, 2
