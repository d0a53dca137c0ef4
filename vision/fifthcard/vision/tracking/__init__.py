"""Follows each card from reading to reading. It knows nothing of the trick.

A *placement* is one stay of a card at one place. A card that is moved, or taken and put back, gets a new one.
Times are in seconds, and distances in card widths, unless a name says otherwise.
"""

EPSILON_S = 1e-3
"""So that three frames of a tenth of a second count as 0.3 s."""
SAME_PLACE = 0.35
