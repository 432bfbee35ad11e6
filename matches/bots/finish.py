"""Whether a deal's result ends the match, and who has then won it."""

from matches.rules import Announcement, Standings
from matches.rules.seats import BySeat, by_seat


def totals_after(standings: Standings, contract: Announcement, tricks: BySeat[int]) -> BySeat[int]:
    scores = standings.rules.scores_for(standings.announcer, contract, tricks)
    return by_seat(map(sum, zip(standings.totals, scores, strict=True)))


def share_of_win(
    standings: Standings, contract: Announcement, tricks: BySeat[int], seat: int
) -> float | None:
    """1 for first place alone, a part for a shared one, else 0. `None` if the match goes on."""
    rules, totals = standings.rules, totals_after(standings, contract, tricks)
    if (winner := rules.knocked_out_by(contract, tricks)) is not None:
        return float(winner == seat)
    if standings.number < rules.most_deals and not 0 < rules.race_to <= max(totals):
        return None
    return (totals[seat] == max(totals)) / totals.count(max(totals))
