"""Cheney's method: one card gives the suit and a place on the clock, and three give the steps from there."""
