from collections import Counter
from itertools import combinations

import pytest

from matches.groups.standings import evening_table, winners
from matches.groups.turns import PlayedMatch, propose_lineup


def match(people, totals=(2, 0, -2)):
    return PlayedMatch(tuple(people), totals, tuple(1 + sum(o > t for o in totals) for t in totals))


def evening(here, matches, turns="even", lot="a", history=()):
    history = list(history)
    for _ in range(matches):
        history.append(match(propose_lineup(here, history, turns, lot)))
    return history


@pytest.mark.parametrize("here", ["ABC", "ABCD", "ABCDE", "ABCDEF"])
@pytest.mark.parametrize("lot", "abcd")
def test_nobody_is_ever_two_matches_ahead_and_all_meet(here, lot):
    history = evening(here, 12, lot=lot)
    for count in range(1, 13):
        played = Counter(name for each in history[:count] for name in each.people)
        assert max(played.values()) - min(played[name] for name in here) <= 1
    met = {pair for each in history for pair in combinations(sorted(each.people), 2)}
    assert met == set(combinations(here, 2))


def test_the_lot_says_who_sits_out_first():
    assert {"".join(evening("ABCD", 1, lot=str(n))[0].people) for n in range(30)} == {
        *("ABC", "ABD", "ACD", "BCD")
    }


def test_those_who_play_on_keep_their_chairs():
    assert propose_lineup("ABCD", [match("CAB")], "last-goes-out", "a") == ("C", "A", "D")
    assert propose_lineup("ABCD", [match("CAB", (-2, 0, 2))], "last-goes-out", "a") == (
        "D",
        "A",
        "B",
    )


def test_a_latecomer_plays_next_and_is_owed_no_more_than_that():
    later = evening("ABCD", 8, history=evening("ABC", 6))[6:]
    assert "D" in later[0].people
    assert sum("D" in each.people for each in later) <= 7


def test_whoever_has_waited_longest_takes_the_last_place():
    history = [match("ABC"), match("ABD"), match("ABE")]
    assert propose_lineup("ABCDE", history, "last-goes-out", "a") == ("A", "B", "C")


def test_of_two_in_last_place_the_one_who_has_sat_longer_goes():
    history = [match("ABC"), match("ABD", (2, -1, -1))]
    assert propose_lineup("ABCD", history, "last-goes-out", "a") == ("A", "C", "D")


def test_the_last_plays_on_if_someone_else_has_gone_home():
    assert propose_lineup("BCD", [match("ABC")], "last-goes-out", "a") == ("D", "B", "C")


def test_the_table_goes_by_points_then_wins_and_leaves_out_a_match_without_a_winner():
    undecided = PlayedMatch(tuple("BCD"), (9, 0, -9), (None,) * 3)
    table = evening_table([match("ABC", (3, 2, -5)), match("DBC", (4, 1, -5)), undecided], "ABE")
    assert [tuple(each) for each in table] == [
        ("D", 1, 4, 1, 1),
        ("A", 2, 3, 1, 1),
        ("B", 3, 3, 2, 0),
        ("C", 4, -10, 2, 0),
        ("E", None, 0, 0, 0),
    ]
    assert winners(evening_table([match("ABC", (1, 1, -2))])) == ["A", "B"]
