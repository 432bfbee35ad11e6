"""What the cards are worth as they were dealt, whoever plays them."""

from dataclasses import replace

import numpy as np

from matches.bots.expert.planning import continuation_value
from matches.bots.expert.player import search_for
from matches.bots.fast.bits import Floats, Ints, mask_of
from matches.bots.fast.dealing import deal_around, first_cards
from matches.bots.fast.opening import Openings
from matches.bots.fast.policy import sample_index, softmax
from matches.bots.fast.weights import shipped
from matches.bots.heuristics import candidate_contracts
from matches.rules import Announce, Announcement, Deal, Entitlement, Phase, Standings
from matches.rules.seats import SEATS

from .decisions import as_dealt

_PLAYS = 500
_EFFORT = 0.8  # of the expert's budget at the table
_NEW_HANDS = 250
_DEALS_TO_CHOOSE_BY = 12


def par(deal: Deal, seed: int) -> list[float]:
    """Mean tricks by seat under the announced contract."""
    standings = deal.standings
    assert standings.contract
    return _rounded(_mean_tricks(as_dealt(deal), standings.contract, standings.draws, seed))


def worth(deal: Deal, seed: int, *, with_draws: bool) -> list[float]:
    """Mean scores by seat under the contract that the expert would choose.

    Cards that were thrown in count by how far they were from a new deal's. So a pas earns no
    luck on average, however well it is timed.
    """
    start = as_dealt(deal)
    standings, owed = start.standings, start.owed if with_draws else ()
    contract = _experts_contract(start, owed, seed)
    scores = _scores(standings, contract, _mean_tricks(start, contract, owed, seed))
    return _rounded(scores if deal.tricks else scores - _scores_of_new_deal(standings, seed))


def _experts_contract(start: Deal, owed: tuple[Entitlement, ...], seed: int) -> Announcement:
    options = [Announce(each) for each in candidate_contracts(start.standings)]
    if len(options) == 1:
        return options[0].announcement
    view = replace(start, phase=Phase.ANNOUNCE, owed=owed).view(start.standings.announcer)
    search = search_for(view, f"luck {seed}", for_match=False)
    means = search.evaluate(options, search.deals_for(len(options), _EFFORT)).means
    return options[int(means.argmax())].announcement


def _mean_tricks(
    start: Deal, contract: Announcement, owed: tuple[Entitlement, ...], seed: int
) -> Floats:
    """The rollout policy plays all three seats, each blind to the others' cards."""
    model, standings, rng = shipped(), start.standings, np.random.default_rng(seed)
    hands = np.array([[mask_of(hand)] for hand in start.dealt.hands])
    kupon = np.array([mask_of(start.dealt.kupon)])
    openings = Openings(standings.rules, contract, standings.announcer, hands, kupon)
    games = openings.finish(model.evaluator, owed, exchange=True).select(np.zeros(_PLAYS, np.intp))
    while not games.over:
        cards, logits = model.policy.card_logits(games)
        games.play(cards.take(games.at(sample_index(softmax(logits), rng))))
    tricks: Floats = games.won.mean(1).round(1)
    return tricks


def _scores_of_new_deal(standings: Standings, seed: int) -> Floats:
    """Here the hand evaluator chooses the contracts, since a search for each would be slow."""
    model, rng, contracts = shipped(), np.random.default_rng(seed), candidate_contracts(standings)
    seen = first_cards(standings.rules.announce_on, _NEW_HANDS, rng)

    def deal_out(contract: Announcement, cards: Ints) -> Openings:
        *hands, kupon = deal_around(cards, rng)
        by_seat = np.roll(hands, standings.announcer, 0)
        return Openings(standings.rules, contract, standings.announcer, by_seat, kupon)

    def promise(contract: Announcement) -> Floats:
        openings = deal_out(contract, seen.repeat(_DEALS_TO_CHOOSE_BY))
        openings.exchange(model.evaluator)
        now: Floats = openings.worth(model.evaluator).reshape(_NEW_HANDS, -1).mean(1)
        return now + continuation_value(model.continuation, standings, contract)

    choices, scores = np.argmax([promise(each) for each in contracts], 0), np.zeros(len(SEATS))
    for index in np.unique(choices):
        cards = seen[choices == index].repeat(_PLAYS // _NEW_HANDS)
        games = deal_out(contracts[index], cards).finish(model.evaluator, (), exchange=True)
        tricks = model.policy.rollout(games).mean(1)
        scores += _scores(standings, contracts[index], tricks) * len(cards) / _PLAYS
    return scores


def _scores(standings: Standings, contract: Announcement, tricks: Floats) -> Floats:
    scores: Floats = contract.sign * (tricks - np.array(standings.announce(contract).targets))
    return scores


def _rounded(values: Floats) -> list[float]:
    # Adding zero turns −0.0 into 0.0.
    return [round(float(each), 1) + 0.0 for each in values]
