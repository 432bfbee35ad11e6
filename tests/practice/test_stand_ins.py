"""A move that was made for a player is not theirs in reviews, puzzles or progress."""

import pytest

from matches.bots.review import summarise
from matches.bots.review.accounting import Verdict
from matches.bots.review.decisions import decisions
from matches.bots.review.slices import tasks
from matches.review import work
from matches.rules import Deal, Standings
from matches.rules.claim import claim_moves
from tests.games import after
from tests.review.helpers import club_move, play_out, url, words, work_out
from tests.table.party import CERTAIN, MIXED, Party, rig

from .helpers import CARD, KUPON, MOVES


def made_up_slice(deal, index, stand_in=()):
    """It finds the mistakes `CARD` and `KUPON`, and no other cost."""
    if index == 0:
        return {"slice": 0, "par": [7.5, 5.5, 3.0], "without_draws": [7.5, 5.5, 3.0]}
    verdicts = []
    for each in tasks(deal)[index].decisions:
        mistake = {CARD.index: CARD, KUPON.index: KUPON}.get(each.move_index)
        cost = mistake.cost if mistake else 0
        verdict = Verdict(each.move_index, each.view.phase, cost, mistake, ((0, 0),) * 4)
        verdicts.append(verdict.as_json())
    return {"slice": index, "verdicts": verdicts}


@pytest.mark.django_db
@pytest.mark.parametrize("by_bot", [False, True])
def test_a_stand_ins_mistake_is_no_finding_no_puzzle_and_no_progress(monkeypatch, by_bot):
    monkeypatch.setattr(work, "run_slice", made_up_slice)
    party = Party("club", "club")
    rig(party.match, MIXED, *map(str, MOVES))
    party.match.deals.update(stand_in_moves=str(CARD.index) if by_bot else "")
    client = party.clients[0]
    work_out(client, party.match, "findings", 1)
    own = [KUPON] if by_bot else [KUPON, CARD]

    page = client.get(url("deal", party.match, 1))
    report = page.context["reports"][0]
    assert [each.cost for each in report.findings] == [each.cost for each in own]
    assert -sum(each.cost for each in own) in [share.tricks for share in report.split.shares]
    assert ("A bot stood in for 1 decision." in words(page)) is by_bot

    learn = client.get("/learn/")
    assert [each.mistake.index for each in learn.context["queue"].waiting] == [m.index for m in own]
    assert (learn.context["progress"] is None) is by_bot
    assert ("1 deal in which a bot played for you is left out." in words(learn)) is by_bot


@pytest.mark.parametrize(("stand_in", "is_own"), [((0,), True), ((2,), False)])
def test_the_exchange_belongs_to_whoever_ended_it(stand_in, is_own):
    deal = after(Deal.begin(Standings(), MIXED), "announce spades", "swap S2 C2", "start")
    deal = play_out(deal, club_move)
    slices = [made_up_slice(deal, index) for index in range(len(tasks(deal)))]
    review = summarise(deal, slices, stand_in).seats[0]
    assert (KUPON.index in [each.index for each in review.mistakes]) is is_own
    assert review.stand_in == 1


def test_the_cards_that_a_claim_plays_are_nobodys_decisions():
    deal = after(Deal.begin(Standings(), CERTAIN), "announce spades", "start")
    deal = deal.apply_all(claim_moves(deal, 0))
    assert [each.move_index for each in decisions(deal)] == [0, 1]
