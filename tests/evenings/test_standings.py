from matches.evenings.standings import PlayedMatch, PlayedRound, standings, winners


def match(people, totals):
    return PlayedMatch(tuple(people), totals, tuple(1 + sum(o > t for o in totals) for t in totals))


def test_standings_go_by_points_then_wins_and_leave_out_a_match_without_a_winner():
    undecided = PlayedMatch(tuple("BCD"), (9, 0, -9), (None,) * 3)
    matches = [match("ABC", (3, 2, -5)), match("DBC", (4, 1, -5)), undecided]
    assert [tuple(row)[:5] for row in standings([PlayedRound([m]) for m in matches], "ABE")] == [
        ("D", 1, 4, 1, 1),
        ("A", 2, 3, 1, 1),
        ("B", 3, 3, 2, 0),
        ("C", 4, -10, 2, 0),
        ("E", None, 0, 0, 0),
    ]


def test_people_who_are_equal_in_points_and_wins_share_a_place():
    rows = standings([PlayedRound([match("BAC", (1, 1, -2))])])
    assert [(row.name, row.place) for row in rows] == [("A", 1), ("B", 1), ("C", 3)]
    assert winners(rows) == ["A", "B"]


def test_movement_is_that_of_the_latest_round_with_a_result():
    first, second = (PlayedRound([m]) for m in (match("ABC", (3, 1, -4)), match("CDA", (9, 0, -9))))
    running = PlayedRound([PlayedMatch(tuple("ABD"), (5, 0, -5), (None,) * 3)])
    assert {row.movement for row in standings([first])} == {0}
    for rounds in ([first, second], [first, second, running]):
        moved = [(row.name, row.movement) for row in standings(rounds)]
        assert moved == [("C", 2), ("B", 0), ("D", 0), ("A", -3)]
