"""The magician's voice: recorded clips, strung together."""
