"""The lessons, and the page that gathers them with the rules, puzzles and progress."""
