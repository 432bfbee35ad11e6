"""Benchmarks of the bots, behind `manage.py arena` and `manage.py benchmark_review`."""
