"""Seats 0, 1 and 2, numbered in playing order."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
BySeat = tuple[T, T, T]

SEATS = (0, 1, 2)


def seat_after(seat: int, steps: int = 1) -> int:
    return (seat + steps) % len(SEATS)


def by_seat(values: Iterable[T]) -> BySeat[T]:
    first, second, third = values
    return first, second, third
