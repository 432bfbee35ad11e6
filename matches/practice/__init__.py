"""Learning from one's own deals: trying again, puzzles, and progress."""
