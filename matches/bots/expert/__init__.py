"""The expert: determinize the hidden cards many times, and roll each option out."""

from .player import choose, planned_discards

__all__ = ["choose", "planned_discards"]
