"""Follows each card from reading to reading. It knows nothing of the trick.

Times are in seconds, and distances in card widths, unless a name says otherwise.
"""
