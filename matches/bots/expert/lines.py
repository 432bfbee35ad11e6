"""Playing choices out on the same deals, to see where their tricks come from."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from matches.bots.fast.bits import BIT, SUITS, Ints, join_suits, mask_of, split_suits
from matches.bots.fast.games import Games
from matches.bots.fast.opening import Openings, head_start
from matches.bots.heuristics import candidate_contracts
from matches.bots.memory import Memory
from matches.bots.reasons import UNEXPLAINED, Explanation, Line, Lines, Reason, explain
from matches.rules import Announce, Announcement, Draw, Move, Play, Stop, Suit
from matches.rules.cards import DECK, Cards
from matches.rules.events import Started

from .cardplay import CardSearch
from .openings import DrawSearch
from .planning import continuation_value
from .search import Search, each_deal

_DEALS = 128
_RIVALS = 5
_CLOSE = 0.15  # tricks
_BITS = np.array([BIT[card] for card in DECK])
_NOTHING = dict.fromkeys(SUITS, 0.0)
_NOT_PLAYED = Line(0, dict.fromkeys(DECK, 0.0), _NOTHING, _NOTHING, _NOTHING, _NOTHING)


def explain_choice(search: Search[Any], worse: Move | Cards, better: Move | Cards) -> Explanation:
    return explain(search.view, worse, better, Lines(*play_out(search, [worse, better])))


def explain_best(
    search: Search[Any], best: Move | Cards, rivals: Sequence[Move | Cards] | None = None
) -> tuple[Move | Cards | None, Explanation]:
    """The strongest rival that the choice has a reason against, and that reason.

    A reason that speaks for the choice is preferred to one that only speaks against the rival.
    """
    rivals = _likely_rivals(search, best) if rivals is None else rivals
    line, *others = play_out(search, [best, *rivals])
    ranked = sorted(zip(rivals, others, strict=True), key=lambda each: Lines(each[1], line).gain)
    every = ((r, explain(search.view, r, best, Lines(other, line))) for r, other in ranked)
    if found := [(rival, why) for rival, why in every if why != UNEXPLAINED]:
        return max(found, key=lambda each: _speaks_of(each[1], best))
    is_close = all(Lines(other, line).gain < _CLOSE for other in others)
    return None, Explanation(Reason.CLOSE_CHOICE) if is_close else UNEXPLAINED


def _speaks_of(why: Explanation, choice: Move | Cards) -> bool:
    """Whether the reason is about a suit that the choice plays or discards."""
    cards = (
        (choice.card,) if isinstance(choice, Play) else choice if isinstance(choice, tuple) else ()
    )
    return any(card.suit is why.suit or card == why.card for card in cards)


def _likely_rivals(search: Search[Any], best: Move | Cards) -> list[Move | Cards]:
    view = search.view
    if isinstance(best, Stop):
        return [view.legal_moves[0]]
    options: Sequence[Move | Cards] = search.options()
    if isinstance(best, Play):
        options = [best, *(Play(run[0]) for run in Memory(view).runs() if best.card not in run)]
    ranked = (options[at] for at in np.argsort(-search.priors(options), kind="stable"))
    rivals = [each for each in ranked if each not in (best, Stop())]
    if isinstance(best, Announce):  # There are few, and no priors to choose by.
        return rivals
    return [*rivals[:_RIVALS], Stop()] if isinstance(best, Draw) else rivals[:_RIVALS]


def play_out(search: Search[Any], choices: Sequence[Move | Cards]) -> list[Line]:
    """A line for each choice. At the kupon, a choice is the four discards."""
    if isinstance(search, CardSearch):
        games = search.belief.games(_DEALS, search.rng).select(each_deal(len(choices), _DEALS))
        held = games.hands.copy()
        for seat, card in search.view.trick.plays:
            held[seat] |= BIT[card]
        games.play(np.repeat([BIT[c.card] for c in choices if isinstance(c, Play)], _DEALS))
        return _lines(search, games, held)
    sampled = search.belief.determinize(_DEALS, search.rng)
    calls = [each.announcement for each in choices if isinstance(each, Announce)]
    if calls:
        return [_after_announcement(search, sampled, each) for each in calls]
    if isinstance(search, DrawSearch) and not search.view.standings.contract:
        return _after_early_draws(search, sampled, choices)
    games = Games.joined([_started(search, sampled, each) for each in choices])
    return _lines(search, games, games.hands.copy())


def _after_early_draws(
    search: DrawSearch, sampled: Openings, choices: Sequence[Move | Cards]
) -> list[Line]:
    """Draws before the announcement: each deal is played with the trumps that would be called."""
    evaluator, contracts = search.model.evaluator, candidate_contracts(search.view.standings)
    batches, suit_orders = [], []
    for choice in choices:
        assert isinstance(choice, Draw | Stop)
        openings = _drawn(search, sampled, choice)
        openings.draw_all(evaluator, search.owed_after(choice))
        suit_orders.append(openings.announce(evaluator, contracts))
        batches.append(openings.finish(evaluator, (), exchange=True))
    games = Games.joined(batches)
    return _lines(search, games, games.hands.copy(), np.concatenate(suit_orders))


def _after_announcement(search: Search[Any], sampled: Openings, said: Announcement) -> Line:
    later = continuation_value(search.model.continuation, search.view.standings, said)
    if said is Announcement.PAS:
        return _NOT_PLAYED._replace(later=later)
    openings = replace(sampled, contract=said, hands=sampled.hands.copy())
    games = openings.finish(search.model.evaluator, search.view.owed, exchange=True)
    (line,) = _lines(search, games, games.hands.copy())
    return line._replace(score=line.score + head_start(games.rules, said), later=later)


def _started(search: Search[Any], sampled: Openings, choice: Move | Cards) -> Games:
    """The deals at the first lead."""
    view, evaluator = search.view, search.model.evaluator
    if isinstance(choice, tuple):
        openings = replace(sampled, hands=sampled.hands.copy())
        openings.bury(np.full(_DEALS, mask_of(choice)))
        return openings.finish(evaluator, view.owed, exchange=False)
    assert isinstance(search, DrawSearch)
    assert isinstance(choice, Draw | Stop)
    openings = _drawn(search, sampled, choice)
    exchange = Started(sampled.announcer) not in view.events
    return openings.finish(evaluator, search.owed_after(choice), exchange=exchange)


def _drawn(search: DrawSearch, sampled: Openings, choice: Draw | Stop) -> Openings:
    openings = replace(sampled, hands=sampled.hands.copy())
    if isinstance(choice, Draw):
        openings.draw(search.seat, choice.source, np.full(_DEALS, SUITS.index(choice.suit)))
    return openings


def _lines(
    search: Search[Any], games: Games, held: Ints, suit_order: Ints | None = None
) -> list[Line]:
    """A line for each choice's batch of deals. `held` has the hands before the present trick.

    `suit_order` is from `Openings.announce`, whose renaming of the suits is undone here.
    """
    tricks = []
    while True:
        if not games.cards_in_trick and (cards := held ^ games.hands).any():
            winner = cards.take(games.at(games.holder))
            tricks.append((cards[search.seat], winner, cards.sum(0), games.led))
            held = games.hands.copy()
        if games.over:
            break
        games.play(search.model.policy.best_cards(games))
    masks = np.array(tricks)  # by trick, argument of `_line` and deal
    if suit_order is not None:
        restored = suit_order.argsort()[None, None]
        masks = join_suits(np.take_along_axis(split_suits(masks), restored, -1))
    batches = np.split(masks.swapaxes(0, 1), len(games) // _DEALS, axis=2)
    scores = games.gains(search.seat).reshape(-1, _DEALS).mean(1).tolist()
    return [_line(score, *batch) for score, batch in zip(scores, batches, strict=True)]


def _line(score: float, own: Ints, winner: Ints, played: Ints, led: Ints) -> Line:
    takes, follows = own == winner, own & led != 0
    is_highest = follows & (played & led < 2 * own)

    def by_suit(masks: Ints) -> dict[Suit, float]:
        counts = (split_suits(np.ascontiguousarray(masks)) != 0).sum(0).mean(0)
        return dict(zip(SUITS, counts.tolist(), strict=True))

    wins = ((own * takes).sum(0)[:, None] & _BITS != 0).mean(0)
    return Line(
        score,
        wins=dict(zip(DECK, wins.tolist(), strict=True)),
        ruffs=by_suit(led * (takes & ~follows)),
        ruffed=by_suit(led * (is_highest & ~takes)),
        discards=by_suit(led * ~(takes | follows)),
        conceded=by_suit(winner * ~takes),
        trumped_now=float((~takes[0] & (winner[0] & led[0] == 0)).mean()),
    )
