"""Whether cards make a row, a spread or a fan, and their order."""
