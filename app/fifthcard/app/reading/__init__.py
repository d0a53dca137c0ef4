"""From one picture to a verdict."""
