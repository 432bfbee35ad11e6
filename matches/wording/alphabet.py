"""Sorting names by the alphabet of the active language."""

import unicodedata

from django.utils.translation import get_language

_LATIN = "abcdefghijklmnopqrstuvwxyz"
_CYRILLIC = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
_ALPHABETS = {
    "en": _LATIN + _CYRILLIC,
    "tr": "abcçdefgğhıijklmnoöpqrsştuüvwxyz" + _CYRILLIC,
    "pl": "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż" + _CYRILLIC,
    "bg": _CYRILLIC + _LATIN,
}
_TURKISH_LOWER = str.maketrans("Iİ", "ıi")
# Unicode does not decompose these into a letter and an accent.
_BASE_LETTERS = {"ı": "i", "ł": "l", "đ": "d", "ø": "o", "æ": "ae", "œ": "oe", "і": "и"}


def alphabetical(name: str) -> tuple[list[tuple[int, int]], str, str]:
    """A sort key. Case and foreign accents only break ties, so É sorts as E."""
    language = (get_language() or "en").partition("-")[0]
    alphabet = _ALPHABETS.get(language, _ALPHABETS["en"])
    lower = (name.translate(_TURKISH_LOWER) if language == "tr" else name).casefold()
    letters = "".join(char if char in alphabet else _without_accents(char) for char in lower)
    return [_position(char, alphabet) for char in letters], lower, name.swapcase()


def _without_accents(char: str) -> str:
    parts = unicodedata.normalize("NFKD", char)
    return "".join(_BASE_LETTERS.get(c, c) for c in parts if not unicodedata.combining(c))


def _position(char: str, alphabet: str) -> tuple[int, int]:
    """Spaces, digits and signs come before the alphabet, and other scripts after it."""
    if char in alphabet:
        return 1, alphabet.index(char)
    return (2 if char.isalpha() else 0), ord(char)
