"""Thousands of imagined deals at once, as NumPy arrays of bit masks."""
