"""Leaving out of a stream's update the parts that its previous update already carried."""

from hashlib import blake2b


class SentParts:
    """Compares each part's HTML by its digest, so a change of language or seat needs no care.

    The digests travel in the message's id. A new connection has none, and so gets every part.
    """

    def __init__(self, previous: str) -> None:
        self._previous = previous.split()
        self._digests: list[str] = []

    def __str__(self) -> str:
        """The next update's `previous`."""
        return " ".join(self._digests)

    def add(self, html: str) -> bool:
        """Returns whether the part must be sent."""
        self._digests.append(digest := blake2b(html.encode(), digest_size=8).hexdigest())
        return digest not in self._previous
