"""The expert: imagine the hidden cards many times, and play each option out."""

from .player import choose

__all__ = ["choose"]
