"""House rules, chosen when a match is made."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from .errors import Fault, UnreadableError


class Passes(StrEnum):
    ONCE = "once"
    UNLIMITED = "unlimited"
    NONE = "none"


class MustBeat(StrEnum):
    NEVER = "never"
    TRUMPS = "trumps"
    ALWAYS = "always"


RULE_VALUES: dict[str, tuple[Any, ...]] = {
    "passes": tuple(Passes),
    "draw_first": (False, True),
    "must_trump": (False, True),
    "must_beat": tuple(MustBeat),
}


@dataclass(frozen=True, slots=True)
class HouseRules:
    passes: Passes = Passes.ONCE
    draw_first: bool = False
    must_trump: bool = False
    must_beat: MustBeat = MustBeat.NEVER

    @classmethod
    def parse(cls, values: Mapping[str, object]) -> Self:
        """Read the JSON form. Rules that it leaves out keep their defaults."""
        return cls(**{rule: _parse_value(rule, value) for rule, value in values.items()})

    def as_dict(self) -> dict[str, str | bool]:
        return {rule: getattr(self, rule) for rule in RULE_VALUES}


def _parse_value(rule: str, value: object) -> Any:
    if rule not in RULE_VALUES:
        raise UnreadableError(Fault.UNKNOWN_RULE, text=rule)
    # The type check keeps 0 and 1 from passing as booleans.
    if isinstance(value, str | bool):
        for allowed in RULE_VALUES[rule]:
            if allowed == value:
                return allowed
    raise UnreadableError(Fault.UNKNOWN_RULE_VALUE, text=rule)
