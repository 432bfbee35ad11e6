"""Writes to an evening, its rounds and its guests."""
