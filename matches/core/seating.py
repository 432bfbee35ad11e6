"""Where the seats are drawn."""

from matches.rules import HouseRules
from matches.rules.seats import BySeat


def sides_for(rules: HouseRules) -> BySeat[str]:
    """By steps from the reader. Clockwise, the next player sits on the left."""
    return ("near", "left", "right") if rules.clockwise else ("near", "right", "left")
