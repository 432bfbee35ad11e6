"""The line in which a score sheet says its rules: `batak-rules: contracts=six deals=9`.

It is one cell of plain text, which a spreadsheet neither converts nor splits.
"""

import re
from collections.abc import Sequence

from matches.rules import Fault, HouseRules
from matches.rules.house import RULE_VALUES

from .errors import Flaw, RecordError
from .sheet_cells import fold

_MARK = "batak-rules:"
_FOUND_MARK = re.compile(r"\s*batak\W?rules\s*:", re.IGNORECASE)
_RULES = {fold(rule): rule for rule in RULE_VALUES}
_VALUES = {rule: {fold(str(v)): v for v in values} for rule, values in RULE_VALUES.items()}


def needs_rules_line(rules: HouseRules) -> bool:
    """The first four house rules change no score, and version 1.0 wrote no line for them."""
    return rules.as_dict().keys() != HouseRules().as_dict().keys()


def rules_line(rules: HouseRules) -> str:
    usual = HouseRules().every_value()
    changed = (f"{r}={value}" for r, value in rules.every_value().items() if value != usual[r])
    return " ".join([_MARK, *changed]).lower()


def find_rules_line(cells: Sequence[str]) -> str | None:
    """What follows the mark, if the row begins with it. An import may have split it into cells."""
    first, *others = [cell for cell in cells if cell.strip()] or [""]
    if mark := _FOUND_MARK.match(first):
        return " ".join([first[mark.end() :], *(cell for cell in others if "=" in cell)])
    return None


def parse_rules_line(text: str) -> HouseRules:
    values: dict[str, object] = {}
    for word in "=".join(map(str.strip, text.split("="))).split():
        name, equals, value = word.partition("=")
        rule = _RULES.get(fold(name))
        if not equals or rule in values:
            raise RecordError(Flaw.RULES_UNREADABLE, text=word)
        if rule is None:
            raise RecordError(Fault.UNKNOWN_RULE, text=name)
        values[rule] = _VALUES[rule].get(fold(value))
    return HouseRules.parse(values)
