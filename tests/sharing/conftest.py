from tests.table.conftest import friends, solo

__all__ = ["friends", "solo"]
