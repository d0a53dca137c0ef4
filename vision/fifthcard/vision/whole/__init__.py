"""Cards that are seen whole: detect, align, classify."""
