"""A browser's matches: list, statistics, files and devices."""
