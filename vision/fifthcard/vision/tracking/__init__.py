"""Follows each card from look to look. It knows nothing of the trick.

Times are in seconds, and distances in card widths, unless a name says otherwise.
"""

EPSILON_S = 1e-3
"""So that three frames of a tenth of a second count as 0.3 s."""
SAME_PLACE = 0.35
