"""Rounds as the show had them: held in memory, written when asked, and played again."""
