"""Labelled photos and videos, and how well they are read."""
