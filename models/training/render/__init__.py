"""Rendered card tables, with the true outline of everything on them."""
