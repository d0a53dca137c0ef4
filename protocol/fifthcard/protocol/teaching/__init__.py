"""How the trick is explained, learnt and marked, whatever the method."""
