"""Kleber's method, which reaches the largest deck possible, and Berlekamp's, which adds a coin."""

from fifthcard.protocol.kleber.method import Berlekamp, Kleber

__all__ = ["Berlekamp", "Kleber"]
