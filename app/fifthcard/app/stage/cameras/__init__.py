"""Where the stage's frames come from."""
