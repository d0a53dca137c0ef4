"""Practice for the human half of the act."""
