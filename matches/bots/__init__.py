"""Computer players. Each sees one seat's view and nothing else."""

import os

from .levels import Level, choose_move

__all__ = ["Level", "choose_move"]

# The expert's matrices are small, and a server's other cores have other work.
# NumPy reads this when it is first imported, which is not before an expert moves.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
