"""Names as a reader sees them: their own as "You" until they give one, and all shortened."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import takewhile

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

# About so many letters fit into a third of the smallest phone.
_THIRD_OF_A_PHONE = 11
# And so many into the narrowest column.
_ALWAYS_SHOWN = 5


@cache
def default_names() -> tuple[str, ...]:
    """What a seat stores for someone who gave no name, in each language."""
    names = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names.append(_("Player"))
    return tuple(names)


def names_for(you: int | None, names: Sequence[str]) -> tuple[str, ...]:
    """For labels only: a sentence about the reader needs a verb of its own."""
    return tuple(
        _("You") if seat == you and name in default_names() else name
        for seat, name in enumerate(names)
    )


def short_names(names: Sequence[str], room: int = _THIRD_OF_A_PHONE) -> list[str]:
    """The names, such that they still differ when a column cuts them after `room` letters.

    Names that begin alike lose what they share: `A. Yıldırım` and `A. Yılmazer`.
    """
    short = []
    for name in names:
        shared = max((_shared(name, other) for other in names if other != name), default=0)
        short.append(_shortened(name, shared, room))
    pairs = zip(short, names, strict=True)
    return [each if short.count(each) == 1 else name for each, name in pairs]


def split_name(name: str, names: Iterable[str]) -> tuple[str, str]:
    """The beginning that `name` shares with another of `names`, and the rest, which sets it apart.

    The beginning is empty if even the narrowest column shows the difference.
    """
    shared = max((_shared(name, other) for other in names if other != name), default=0)
    if not _ALWAYS_SHOWN <= shared <= len(name):
        return "", name
    # Fewer than three letters would be hard to recognise.
    rest = name[min(shared, len(name) - 3) :].lstrip()
    return name.removesuffix(rest), rest


def _shared(name: str, other: str) -> int:
    pairs = zip(f"{name} ", f"{other} ", strict=False)
    return len(list(takewhile(lambda pair: pair[0].lower() == pair[1].lower(), pairs)))


def _shortened(name: str, shared: int, room: int) -> str:
    """`shared` letters come before the first that tells the name from the others."""
    # Where one name is the first words of another, only the longer one is shortened.
    if not room * 2 // 3 <= shared <= len(name):
        return name
    words = name[:shared].split(" ")[:-1]
    short = " ".join([*(f"{word[0]}." for word in words), *name.split(" ")[len(words) :]])
    shared -= len(name) - len(short)
    if len(short) <= room or shared < room - 2:
        return short
    # The end of the word would be cut off, and the difference with it.
    kept = (room - 3) // 3 + 1
    return f"{short[:kept].rstrip()}…{short[shared - kept :]}"
