"""Thousands of determinizations at once, as NumPy arrays of bit masks."""
