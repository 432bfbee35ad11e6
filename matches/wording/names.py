"""Names as a reader sees them: their own as "You", and all shortened in narrow places."""

from collections.abc import Sequence
from itertools import takewhile

from django.utils.translation import gettext as _

# A third of the smallest phone has room for about so many letters, and the tightest places for 7.
_ROOM = 11
_ALWAYS_SHOWN = 7
_KEPT = 3


def names_for(you: int | None, names: Sequence[str]) -> tuple[str, ...]:
    """For labels only: a sentence about the reader needs a verb of its own."""
    return tuple(_("You") if seat == you else name for seat, name in enumerate(names))


def short_names(names: Sequence[str]) -> list[str]:
    """Names that begin alike lose what they share: `A. Yıldırım` and `A. Yılmazer`."""
    short = []
    for name in names:
        shared = max((_shared(name, other) for other in names if other != name), default=0)
        short.append(_shortened(name, shared))
    pairs = zip(short, names, strict=True)
    return [each if short.count(each) == 1 else name for each, name in pairs]


def _shared(name: str, other: str) -> int:
    pairs = zip(f"{name} ", f"{other} ", strict=False)
    return len(list(takewhile(lambda pair: pair[0].lower() == pair[1].lower(), pairs)))


def _shortened(name: str, shared: int) -> str:
    """`shared` letters come before the first that tells the name from the others."""
    # Where one name is the first words of another, only the longer one is shortened.
    if not _ALWAYS_SHOWN <= shared <= len(name):
        return name
    words = name[:shared].split(" ")[:-1]
    short = " ".join([*(f"{word[0]}." for word in words), *name.split(" ")[len(words) :]])
    shared -= len(name) - len(short)
    if len(short) <= _ROOM or shared < _ROOM - 2:
        return short
    # The end of the word would be cut off, and the difference with it.
    return f"{short[:_KEPT].rstrip()}…{short[shared - _KEPT :]}"
