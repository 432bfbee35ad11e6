"""Computer players. Each sees one seat's view and nothing else."""

from .levels import Level, choose_move

__all__ = ["Level", "choose_move"]
