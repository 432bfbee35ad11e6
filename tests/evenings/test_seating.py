from collections import Counter
from itertools import combinations
from random import Random

import pytest

from matches.evenings.seating import Method, propose_seating
from matches.evenings.standings import PlayedMatch, PlayedRound
from tests.marks import exhaustive, slow


def match(people, totals=(2, 0, -2), first_caller=None):
    places = tuple(1 + sum(other > total for other in totals) for total in totals)
    return PlayedMatch(tuple(people), totals, places, first_caller)


def played(seating, dice=None):
    def totals():
        a, b = (dice.randint(-6, 6), dice.randint(-6, 6)) if dice else (2, 0)
        return a, b, -a - b

    matches = [match(table.people, totals(), table.first_caller) for table in seating.tables]
    return PlayedRound(matches, seating.sitting_out)


def evening(here, count, *, rounds=(), method=Method.MIXING, seed="a", tables=None):
    rounds = list(rounds)
    for _ in range(count):
        seating = propose_seating(here, rounds, method=method, seed=seed, tables=tables)
        rounds.append(played(seating))
    return rounds


def field(size):
    return [f"P{number}" for number in range(size)]


def players(each):
    return [name for one in each.matches for name in one.people]


def meetings(rounds):
    tables = [one.people for each in rounds for one in each.matches]
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def callers(rounds):
    return Counter(one.people[one.first_caller] for each in rounds for one in each.matches)


# With 11, one round more may be possible. No other size here allows more.
@pytest.mark.parametrize(
    ("size", "count"),
    {9: 4, 10: 4, 11: 5, 12: 4, 13: 6, 14: 7, 15: 7, 16: 7, 18: 8, 21: 10, 24: 11, 30: 14}.items(),
)
def test_mixing_repeats_no_opponent_for_as_long_as_is_possible(size, count):
    for seed in "abc":
        rounds = evening(field(size), count, seed=seed)
        assert set(meetings(rounds).values()) == {1}
        assert all(sorted([*players(r), *r.sat_out]) == sorted(field(size)) for r in rounds)


@pytest.mark.parametrize("size", range(9, 32))
def test_every_schedule_is_without_repeats_and_shares_out_the_rests(size):
    count = max(4, (size - 1) // 2 - 1)
    rounds = evening(field(size), count)
    assert set(meetings(rounds).values()) == {1}
    assert set(Counter(name for each in rounds for name in each.sat_out).values()) <= {1}


@pytest.mark.parametrize(("size", "count"), [(60, 2), slow(60, 24), exhaustive(44, 17)])
def test_a_large_field_meets_nobody_twice(size, count):
    assert set(meetings(evening(field(size), count)).values()) == {1}


@pytest.mark.parametrize("size", [3, 9, 12, 15, 18, 21, 30, slow(60)])
def test_in_three_rounds_everyone_calls_first_once(size):
    for seed in "abc":
        assert callers(evening(field(size), 3, seed=seed)) == Counter(field(size))


def swapped(each, a, b):
    other = {a: b, b: a}
    matches = [match([other.get(name, name) for name in one.people]) for one in each.matches]
    return PlayedRound(matches, [other.get(name, name) for name in each.sat_out])


def test_a_swap_in_the_first_round_costs_no_round():
    [first] = evening(field(15), 1)
    rounds = evening(field(15), 6, rounds=[swapped(first, players(first)[0], players(first)[4])])
    assert set(meetings(rounds).values()) == {1}


@pytest.mark.slow
@pytest.mark.parametrize(("before", "after", "count"), [(15, 15, 5), (14, 15, 6), (19, 18, 7)])
def test_mixing_goes_on_after_a_swap_a_latecomer_or_a_leaver(before, after, count):
    first, second = evening(field(before), 2)
    if before == after:
        second = swapped(second, players(second)[0], players(second)[4])
    rounds = evening(field(after), count - 2, rounds=[first, second])
    assert meetings(rounds).total() - len(meetings(rounds)) == (
        meetings(rounds[:2]).total() - len(meetings(rounds[:2]))
    )


def test_when_opponents_must_repeat_they_do_so_evenly():
    assert max(meetings(evening(field(9), 8)).values()) == 2


def test_two_organisers_see_one_proposal_however_they_list_the_people():
    rounds = evening(field(8), 2)
    one, other = (
        propose_seating(here, rounds, method=Method.MIXING, seed="a")
        for here in (field(8), field(8)[::-1])
    )
    assert one.tables == other.tables


def test_by_standing_the_leaders_sit_together_and_a_latecomer_has_no_points():
    first = PlayedRound([match("ABC", (9, -1, -8)), match("DEF", (4, 2, -6))], "GH")
    seating = propose_seating("ABCDEFGHI", [first], method=Method.BY_STANDING, seed="a")
    assert [set(table.people) for table in seating.tables] == [set("ADE"), set("GHI"), set("BCF")]


def test_fewer_than_three_get_no_table():
    assert propose_seating("AB", [], method=Method.MIXING, seed="a") == ((), ("A", "B"))


def check_rests(here, rounds, seating):
    """Nobody rests again while a player never has, nor twice running in place of a player who
    had a seat."""
    rested = {name for each in rounds for name in each.sat_out}
    resting, playing = set(seating.sitting_out), set(here) - set(seating.sitting_out)
    if resting & rested:
        assert playing <= rested
    if rounds and resting & set(rounds[-1].sat_out) and not halves_have_met(here, rounds, playing):
        assert playing <= set(rounds[-1].sat_out)


def halves_have_met(here, rounds, playing):
    """The one exception: half have a seat, and the half that is due have all met each other."""
    due = sorted(set(rounds[-1].sat_out) & set(here))
    return len(here) / 2 == len(due) == len(playing) and (
        set(combinations(due, 2)) <= set(meetings(rounds))
    )


def check_first_calls(rounds, seating):
    calls = callers(rounds)
    for people, first_caller in seating.tables:
        assert calls[people[first_caller]] == min(calls[name] for name in people)


def check_repeats(rounds, seating):
    """Tries every seating of the same players. If one has no repeat, neither has this one."""
    met = meetings(rounds)

    def possible(people):
        return not people or any(
            possible([name for name in people[1:] if name not in pair])
            for pair in combinations(people[1:], 2)
            if not any(each in met for each in combinations((people[0], *pair), 2))
        )

    now = played(seating)
    if set(meetings([now])) & set(met) and len(players(now)) <= 15:
        assert not possible(sorted(players(now)))


@pytest.mark.parametrize("method", [Method.MIXING, Method.BY_STANDING])
@pytest.mark.parametrize("seed", [0, *map(slow, range(1, 13)), *map(exhaustive, range(13, 120))])
def test_seating_stays_fair_whoever_comes_or_goes(method, seed):
    dice = Random(seed)
    everyone = field(dice.choice([5, 7, 9, 12, 15, 20, 33, 60]) if seed else 8)
    here = dice.sample(everyone, max(3, len(everyone) * 3 // 4))
    tables, rounds, always = dice.choice([None, None, 1, 2, 4]), [], set(here)
    for _ in range(12):
        seating = propose_seating(here, rounds, method=method, seed=str(seed), tables=tables)
        assert len(seating.tables) == min(len(here) // 3, tables or 20)
        assert sorted([*players(played(seating)), *seating.sitting_out]) == sorted(here)
        check_rests(here, rounds, seating)
        check_first_calls(rounds, seating)
        if method == Method.MIXING:
            check_repeats(rounds, seating)
        rounds.append(played(seating, dice))
        rests = [sum(name in each.sat_out for each in rounds) for name in always]
        assert max(rests, default=0) - min(rests, default=0) <= 1
        for name in dice.sample(everyone, dice.choice([0, 0, 1, 2])):
            if name not in here:
                here.append(name)
            elif len(here) > 3:
                here.remove(name)
                always.discard(name)


@pytest.mark.parametrize("here", ["ABC", "ABCD", "ABCDE", "ABCDEF"])
@pytest.mark.parametrize("seed", "abcd")
def test_at_one_table_nobody_is_ever_two_matches_ahead_and_all_meet(here, seed):
    rounds = evening(here, 12, seed=seed, tables=1)
    for count in range(1, 13):
        turns = Counter(name for each in rounds[:count] for name in players(each))
        assert max(turns.values()) - min(turns[name] for name in here) <= 1
    assert set(meetings(rounds)) == set(combinations(here, 2))


def test_the_lot_says_who_sits_out_first():
    lineups = {"".join(players(evening("ABCD", 1, seed=str(n))[0])) for n in range(30)}
    assert lineups == {"ABC", "ABD", "ACD", "BCD"}


def test_a_latecomer_plays_next_and_is_owed_no_more_than_that():
    later = evening("ABCD", 8, rounds=evening("ABC", 6))[6:]
    assert "D" in players(later[0])
    assert sum("D" in players(each) for each in later) <= 7


def test_a_latecomer_has_no_rests_to_catch_up():
    later = evening("ABCDE", 5, rounds=evening("ABCD", 12))[12:]
    assert sum("E" in each.sat_out for each in later) == 2


@pytest.mark.parametrize(
    ("here", "matches", "lineup"),
    [
        # Those who play on keep their chairs.
        ("ABCD", [match("CAB")], "CAD"),
        ("ABCD", [match("CAB", (-2, 0, 2))], "DAB"),
        # Whoever has waited longest comes in.
        ("ABCDE", [match("ABC"), match("ABD"), match("ABE")], "ABC"),
        # Of two in last place, the one who has sat longer goes.
        ("ABCD", [match("ABC"), match("ABD", (2, -1, -1))], "ACD"),
        # The last plays on if someone else has gone home.
        ("BCD", [match("ABC")], "DBC"),
    ],
)
def test_last_place_goes_out(here, matches, lineup):
    rounds = [PlayedRound([each]) for each in matches]
    seating = propose_seating(here, rounds, method=Method.LAST_GOES_OUT, seed="a")
    assert [table.people for table in seating.tables] == [tuple(lineup)]
