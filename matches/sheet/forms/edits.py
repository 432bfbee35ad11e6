"""A three-way merge for forms: only edited values are saved, and none overwrites unseen changes."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from django.core.signing import BadSignature, Signer
from django.http import QueryDict

from matches.models import Match

# What a form is about, as JSON can hold it. A missing value is the same as an empty one.
Values = dict[str, Any]


class Collision(NamedTuple):
    """One thing that two keepers have changed in different ways, in words."""

    label: str
    mine: str
    saved: str


@dataclass(frozen=True)
class Edit:
    """Three versions: what the page showed, what its sender made of it, and what is saved now.

    With `seen_is_unknown` the form had no valid token, so any difference is a collision.
    """

    signer: Signer
    saved: Values
    seen: Values
    mine: Values
    seen_is_unknown: bool = False
    # Keys that were not edited, but collide if someone else has changed them.
    relied_on: Collection[str] = field(default=())

    @classmethod
    def begin(cls, data: QueryDict | None, saved: Values, match: Match, subject: str) -> Self:
        signer = Signer(salt=f"{match.pk} {subject}")
        if data is None:
            return cls(signer, saved, saved, saved)
        try:
            seen = signer.unsign_object(data.get("seen", ""))
        except BadSignature:
            return cls(signer, saved, saved, saved, seen_is_unknown=True)
        return cls(signer, saved, seen or saved, seen or saved, seen_is_unknown=not seen)

    @property
    def token(self) -> str:
        """For the form's `seen` field."""
        return self.signer.sign_object(None if self.seen_is_unknown else self.seen, compress=True)

    def typed(self, values: Values) -> Self:
        return replace(self, mine=self.seen | values)

    def relying_on(self, *keys: str) -> Self:
        return replace(self, relied_on={*self.relied_on, *keys})

    def changes(self, key: str) -> bool:
        return _differ(self.mine, self.seen, key)

    @property
    def _named(self) -> list[str]:
        keys = {**self.mine, **self.saved}
        return [key for key in keys if self.changes(key) or key in self.relied_on]

    @property
    def merged(self) -> Values:
        return self.saved | {key: self.mine.get(key) for key in self._named}

    @property
    def collisions(self) -> list[str]:
        return [
            key
            for key in self._named
            if _differ(self.saved, self.mine, key)
            and (self.seen_is_unknown or _differ(self.saved, self.seen, key))
        ]

    def rebased(self) -> Self:
        """The same edit, made to what is saved now. Whoever gets it must be shown `collisions`."""
        return type(self)(self.signer, self.saved, self.saved, self.merged)


def _differ(one: Values, other: Values, key: str) -> bool:
    return (one.get(key) or None) != (other.get(key) or None)
