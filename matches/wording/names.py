"""Names in narrow places, where only their first letters show."""

from collections.abc import Sequence
from itertools import takewhile

# A third of the smallest phone has room for about so many letters.
_ROOM = 8
_KEPT = 2


def short_names(names: Sequence[str]) -> list[str]:
    """Names that begin alike lose what they share: `A. Yıldırım` and `A. Yılmazer`."""
    short = []
    for name in names:
        shared = max((_shared(name, other) for other in names if other != name), default=0)
        short.append(_shortened(name, shared))
    return [
        each if short.count(each) == 1 else name for each, name in zip(short, names, strict=True)
    ]


def _shared(name: str, other: str) -> int:
    pairs = zip(f"{name} ", f"{other} ", strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _shortened(name: str, shared: int) -> str:
    """`shared` letters come before the first that tells the name from the others."""
    # Where one name is the beginning of another, only the longer one is shortened.
    if shared < _ROOM - 1 or len(name) <= _ROOM or shared > len(name):
        return name
    words = name[:shared].split(" ")[:-1]
    initials = "".join(f"{word[0]}. " for word in words)
    rest = name[len(" ".join(words)) :].lstrip()
    alike = shared - (len(name) - len(rest))
    if len(initials) + alike < _ROOM:
        return initials + rest
    return f"{name[:_KEPT]}…{name[shared - _KEPT :]}"
