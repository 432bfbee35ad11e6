"""Writes at a card table."""
