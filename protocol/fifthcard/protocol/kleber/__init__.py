"""Kleber's method, which reaches the largest deck possible, and Berlekamp's, which adds a coin."""
