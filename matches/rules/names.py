"""Players' names: which are allowed, and when two are the same."""

import unicodedata
from collections.abc import Iterable

from .errors import Fault, UnreadableError

MAX_NAME_LENGTH = 20

_TURKISH_LOWER = str.maketrans("Iİ", "ıi")
_WITHOUT_DOTS = str.maketrans({"ı": "i", "\N{COMBINING DOT ABOVE}": None})
# Controls, lone surrogates, and the marks that would reverse the text around a name.
_FORBIDDEN_CATEGORIES = {"Cc", "Cs"}
_FORBIDDEN_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_name(text: str) -> str:
    """The name as typed, less its stray spaces."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not _visible(name):
        raise UnreadableError(Fault.NAME_BLANK)
    if len(name) > MAX_NAME_LENGTH:
        raise UnreadableError(Fault.NAME_TOO_LONG, limit=MAX_NAME_LENGTH)
    if any(map(_forbidden, name)):
        raise UnreadableError(Fault.NAME_UNPRINTABLE)
    return name


def clean_names(texts: Iterable[str]) -> tuple[str, ...]:
    """Clean the names of one table. A refusal's `position` detail says which is at fault."""
    names: list[str] = []
    for seat, text in enumerate(texts):
        try:
            name = clean_name(text)
        except UnreadableError as error:
            error.details["position"] = seat
            raise
        if any(same_name(name, other) for other in names):
            raise UnreadableError(Fault.NAME_REPEATED, text=name, position=seat)
        names.append(name)
    return tuple(names)


def same_name(one: str, other: str) -> bool:
    """Equal but for spaces and case, on a Turkish keyboard (IŞIK) or any other (ALI)."""
    return (
        name_key(one) == name_key(other) or _visible(one).casefold() == _visible(other).casefold()
    )


def name_key(name: str) -> str:
    """The name in Turkish lower case, without spaces."""
    return _visible(name).translate(_TURKISH_LOWER).casefold()


def rough_key(name: str) -> str:
    """Equal for any two names that `same_name` accepts, and for few others."""
    return name_key(name).translate(_WITHOUT_DOTS)


def _visible(name: str) -> str:
    letters = unicodedata.normalize("NFC", name)
    return "".join(c for c in letters if not c.isspace() and unicodedata.category(c) != "Cf")


def _forbidden(char: str) -> bool:
    return (
        unicodedata.category(char) in _FORBIDDEN_CATEGORIES
        or unicodedata.bidirectional(char) in _FORBIDDEN_DIRECTIONS
    )
