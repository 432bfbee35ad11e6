"""The expert: imagine the hidden cards many times, and play each option out."""

from .player import choose, planned_discards

__all__ = ["choose", "planned_discards"]
