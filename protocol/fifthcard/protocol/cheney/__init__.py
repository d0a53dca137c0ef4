"""Cheney's method: one card gives the suit and a place on the clock, and three give the steps from there."""

from fifthcard.protocol.cheney.method import Cheney

__all__ = ["Cheney"]
