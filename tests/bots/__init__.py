import matches.bots  # noqa: F401  (before any test imports NumPy, to keep BLAS to one thread)
