"""Which cases stay out of the quick run."""

import pytest


def slow(*values, **options):
    """A case that only `pytest -m slow` runs."""
    return pytest.param(*values, marks=pytest.mark.slow, **options)


def exhaustive(*values, **options):
    """A longer case of a test that CI runs at a smaller size."""
    return pytest.param(*values, marks=[pytest.mark.slow, pytest.mark.exhaustive], **options)
