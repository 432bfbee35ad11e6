"""Writes to a score sheet that is kept for real cards."""
