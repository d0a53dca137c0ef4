"""Cards that are known by the index in a corner: detect, classify, group, and check the gaps between."""
