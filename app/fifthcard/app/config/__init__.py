"""What the user has chosen: the set-up, and the options behind it."""
