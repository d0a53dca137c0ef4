"""The exit statuses. Each command's `run` returns one."""

NAMED, REFUSED, UNUSABLE = 0, 1, 2
