"""Renders scenes, trains the three networks, exports and calibrates them. Not shipped."""
