"""Work, counted rather than timed."""

import sys


def lines_run(function):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += event == "line"
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        function()
    finally:
        sys.settrace(before)
    return count


def growth(work_of_size, size):
    """How many times the work four times the size takes: 4 if linear, 16 if quadratic."""
    return lines_run(work_of_size(4 * size)) / lines_run(work_of_size(size))
