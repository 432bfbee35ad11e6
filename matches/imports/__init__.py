"""Bringing matches into a notebook, each of them once. Start reading at `pipeline`."""
