"""What follows from every possible result of a deal, for a script to look up without the server."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from matches.rules import Announcement, Entitlement, HouseRules, Line, Standings
from matches.rules.rulings import Foul, Ruling, move_for
from matches.rules.seats import BySeat
from matches.rules.standings import TRICKS_IN_DEAL
from matches.sheet.steps import ruling_key
from matches.wording.draws import describe_draws

_COUNTS = range(TRICKS_IN_DEAL + 1)


@lru_cache(maxsize=64)
def draws_table(rules: HouseRules, announcement: Announcement) -> str:
    """A row for each number of the announcer's tricks, and in it a cell for the next player's.

    A cell has three digits for each draw: by whom, from whom, and how many cards. The announcer
    is 0, and the next player 1.
    """
    # Draws are the same whenever the match ends, and whatever else may be announced.
    endless = HouseRules(targets=rules.targets, rotation=rules.rotation)

    def cell(first: int, second: int) -> str:
        line = Line(announcement, (first, second, TRICKS_IN_DEAL - first - second))
        draws = Standings(endless, 0, (line,)).earned_draws
        return "".join(f"{draw.by}{draw.source}{draw.cards}" for draw in draws)

    return ";".join(
        ",".join(cell(first, second) for second in _COUNTS[: len(_COUNTS) - first])
        for first in _COUNTS
    )


def ruling_table(
    ruling: Ruling, announcement: Announcement, targets: BySeat[int], seat_ids: Sequence[int]
) -> dict[str, Any]:
    """What a ruling moves, however the tricks lie, for rulings.js.

    `rows` has a text for each number of tricks of the first of `seats`, and in it a digit for the
    second's, which picks one of `moves`. An agreement has one move, and no rows.
    """
    table = {
        "key": ruling_key(ruling, seat_ids),
        "precedence": ruling.foul.precedence,
        "seats": list(map(str, seat_ids)),
    }
    if ruling.foul is Foul.AGREED:
        return table | {"moves": [ruling.moved]}
    moves, rows = _moves(ruling.identity, announcement, targets)
    return table | {"moves": moves, "rows": rows}


@lru_cache(maxsize=512)
def _moves(
    ruling: Ruling, announcement: Announcement, targets: BySeat[int]
) -> tuple[list[BySeat[int]], list[str]]:
    moves: dict[BySeat[int], int] = {}

    def cell(first: int, second: int) -> str:
        tricks = (first, second, TRICKS_IN_DEAL - first - second)
        return str(moves.setdefault(move_for(ruling, announcement, targets, tricks), len(moves)))

    rows = ["".join(cell(first, n) for n in _COUNTS[: len(_COUNTS) - first]) for first in _COUNTS]
    return list(moves), rows


def contracts_by_scoring(rules: HouseRules) -> list[list[Announcement]]:
    """Those in which tricks are wanted, and then misère if the game has it."""
    kinds = ([each for each in rules.contract_list if each.sign == sign] for sign in (1, -1))
    return [kind for kind in kinds if kind]


def draw_sentences(rules: HouseRules) -> list[str]:
    """For one card, for two, and so on."""
    draws = [Entitlement(0, 1, cards + 1) for cards in range(max(rules.target_list))]
    return describe_draws(draws, ["{by}", "{source}"])


def knockout_counts(rules: HouseRules, announcement: Announcement) -> list[int]:
    """The numbers of tricks with which a player wins the match at once."""
    return [n for n in _COUNTS if rules.knocked_out_by(announcement, (n, 0, 0)) is not None]
