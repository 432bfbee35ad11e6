"""The expert: determinize the hidden cards many times, and roll each option out."""

from .player import choose

__all__ = ["choose"]
