"""Spreading a benchmark over cores, and summing it up."""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import get_context
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def run(task: Callable[[int], T], numbers: Sequence[int], cores: int) -> Iterator[T]:
    """Each number's result as it comes, with a progress bar on a terminal."""
    if cores == 1:
        yield from tqdm(map(task, numbers), total=len(numbers), disable=None)
        return
    with get_context("spawn").Pool(cores) as pool:
        yield from tqdm(pool.imap_unordered(task, numbers), total=len(numbers), disable=None)


def mean_with_interval(values: Sequence[float]) -> str:
    """The 95% interval, by Student's t."""
    mean = f"{statistics.fmean(values):+.2f}"
    if len(values) < 2:
        return mean
    freedom = len(values) - 1
    # A series for the 97.5th percentile, within 2% from three degrees of freedom up.
    t = {1: 12.71, 2: 4.30}.get(freedom, 1.96 + 2.372 / freedom + 3.7 / freedom**2)
    return f"{mean} ± {t * statistics.stdev(values) / math.sqrt(len(values)):.2f}"


def timing(seconds: Sequence[float]) -> str:
    ordered = sorted(seconds)
    figures = statistics.fmean(ordered), ordered[int(0.99 * len(ordered))], ordered[-1]
    return "mean {:.4f} s, 99th percentile {:.4f} s, slowest {:.4f} s".format(*figures)
