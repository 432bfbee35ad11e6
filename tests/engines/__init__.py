import pytest

pytest.register_assert_rewrite("tests.engines.page", "tests.engines.steps", "tests.engines.tour")
