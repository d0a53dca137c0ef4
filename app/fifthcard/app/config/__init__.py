"""What the user has chosen: the set-up, the options behind it, and the files that keep them."""
