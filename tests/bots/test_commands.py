import io
import json
import os
import re
import shlex
import sys
from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from matches.arena.duplicate import Contest, Unit
from matches.arena.running import mean_with_interval
from matches.arena.starts import CLOSE, card_play_deal, longest_suit_deal, made_up_standings
from matches.bots import Level, choose_move
from matches.records import Record, record_as_json
from matches.rules import Game, HouseRules
from matches.rules.cards import of_suit
from matches.rules.replay import Played
from tests.bots.deals import states, three_deals, with_draws
from tests.games import NAMES


def run(*arguments, **options):
    out = io.StringIO()
    call_command(*arguments, stdout=out, **options)
    return out.getvalue().splitlines()


def record_line(*entries):
    return json.dumps(record_as_json(Record(NAMES, entries=(*with_draws().lines, *entries))))


def stdin(*lines):
    return io.BytesIO("\n".join(lines).encode())


@pytest.mark.parametrize("level", Level)
def test_advise_prints_the_bots_move_for_each_line(level):
    deals = [deal for deal in states(with_draws(), seed=2)[:16:5] if len(deal.standings.lines) < 3]
    lines = [record_line(Played(deal.dealt, deal.moves)) for deal in deals]
    chosen = [] if level is Level.EXPERT else ["--level", level]
    assert run("advise", "--seed", "5", *chosen, stdin=stdin(*lines, "", lines[0])) == [
        str(choose_move(deal.view(deal.turn), level, 5)) for deal in (*deals, deals[0])
    ]


def test_advise_answers_a_record_with_no_move_to_make_as_the_referee_does():
    assert run("advise", stdin=stdin(record_line())) == run("referee", stdin=stdin(record_line()))


def test_advise_carries_on_after_a_bad_line_and_exits_with_1():
    out, good = io.StringIO(), record_line(Played(states(with_draws(), seed=2)[0].dealt))
    with pytest.raises(SystemExit, match="1"):
        call_command("advise", "--level", "club", stdin=stdin("{", good), stdout=out)
    refusal, move = out.getvalue().splitlines()
    assert json.loads(refusal)["valid"] is False
    assert move.startswith("announce ")


@pytest.mark.parametrize("unit", Unit)
def test_duplicate_play_between_equals_is_a_dead_heat(unit):
    assert Contest("club", "club", unit, HouseRules(deals=6)).play(0).margin == 0


def test_a_last_deal_starts_from_close_standings():
    for seed, game in enumerate(Game):
        deals = game.rules.most_deals - 1
        standings = made_up_standings(game.rules, deals, Random(seed), close=True)
        assert (standings.deals_played, standings.finished) == (deals, False)
        assert max(standings.totals) - min(standings.totals) <= CLOSE


@pytest.mark.parametrize("seed", range(3))
def test_the_longest_suit_is_trumps_and_the_lowest_cards_are_buried(seed):
    deal = longest_suit_deal(HouseRules(), Random(seed))
    trump, hand = deal.standings.trump, deal.hands[0]
    lengths = Counter(card.suit for card in deal.dealt.hands[0])
    assert lengths[trump] == max(lengths.values())
    [turned_up] = of_suit(deal.kupon, trump)
    assert turned_up < min(of_suit(hand, trump))
    lowest_kept = min(card.rank for card in hand if card.suit is not trump)
    assert all(card.rank <= lowest_kept for card in deal.kupon if card != turned_up)


@pytest.mark.slow
def test_a_program_that_speaks_advise_plays_as_the_bot_behind_it():
    program = shlex.join([sys.executable, "manage.py", "advise", "--level", "club"])
    outside, inside = (
        run("arena", "beginner", *rival, whole_deals=3, cores=1)
        for rival in (["advise", "--program", program], ["club"])
    )
    assert outside[0].replace("advise", "club") == inside[0]
    assert "+0.00" not in inside[0]


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("no-such-program", "Cannot start"),
        (shlex.join([sys.executable, "-Sc", "pass"]), "ended without an answer"),
        (shlex.join([sys.executable, "-Sc", "print('stop')"]), "legal move: stop"),
    ],
    ids=["missing", "silent", "illegal"],
)
def test_the_arena_says_how_a_program_failed(program, message):
    with pytest.raises(CommandError, match=message):
        run("arena", "club", "advise", program=program, deals=1, cores=1)


def test_the_arena_gives_the_same_margin_on_two_cores():
    one, two = (run("arena", "club", "random", deals=20, cores=cores)[0] for cores in (1, 2))
    assert one == two
    assert re.match(r"club against two random: \+[12]\.\d\d ± 0\.\d\d tricks a deal \(20 ", one)


def test_the_arena_carries_on_from_its_log(tmp_path):
    log = tmp_path / "log"
    run("arena", "club", "beginner", deals=2, cores=1, log=log)
    run("arena", "club", "random", deals=3, cores=1, log=log)
    resumed = run("arena", "club", "random", deals=5, cores=1, log=log)
    assert resumed[0] == run("arena", "club", "random", deals=5, cores=1)[0]
    assert len(log.read_text().splitlines()) == 7


@pytest.mark.parametrize(
    "arguments",
    [
        "club random --deals 0",
        "club random --rules [1]",
        'club random --rules {"must_trump":3}',
        "club ismcts --matches 1",
        "club random --misere",
        "club random --misere --rules polish --matches 1",
        "club random --length 3",
        "club random --matches 1 --length 18",
        "club random --log .",
        "club advise",
        "club random --program true",
        "club random --longest-suit --whole-deals 1",
        "club random --longest-suit --misere --rules polish",
    ],
)
def test_the_arena_refuses_what_it_cannot_play(arguments):
    with pytest.raises(CommandError):
        run("arena", *arguments.split())


def test_the_arena_names_the_games_that_it_knows():
    with pytest.raises(CommandError, match="sergeant-major"):
        run("arena", "club", "random", rules="whist")


@pytest.mark.parametrize("game", Game)
def test_the_arena_plays_a_game_by_its_name_as_by_its_rules(game):
    by_name, by_rules = (
        run("arena", "club", "random", rules=rules, matches=1, length=3, cores=1)[:2]
        for rules in (game.value, json.dumps(game.rules.as_dict()))
    )
    assert by_name == by_rules
    assert by_name[1].startswith("matches won: ")


@pytest.mark.parametrize("game", Game)
def test_advise_follows_the_rules_of_the_record(game):
    deals = three_deals(game)[0][:8]
    records = [Record(NAMES, rules=game.rules, entries=(Played(d.dealt, d.moves),)) for d in deals]
    lines = stdin(*(json.dumps(record_as_json(record)) for record in records))
    assert run("advise", "--level", "club", stdin=lines) == [
        str(choose_move(deal.view(deal.turn), Level.CLUB, 0)) for deal in deals
    ]


def test_the_interval_is_students():
    assert mean_with_interval([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]) == "+5.50 ± 2.17"


@pytest.mark.slow
@pytest.mark.parametrize("begin", [card_play_deal, longest_suit_deal])
def test_openspiel_plays_the_same_game(begin):
    """Marked slow because CI installs OpenSpiel for that step alone."""
    if not os.environ.get("CI"):
        pytest.importorskip("pyspiel", reason="OpenSpiel is optional: pip install --group peer")
    from matches.arena.peer import ismcts, oh_hell_state

    deal = start = begin(HouseRules(), Random(1))
    player = ismcts(start, simulations=20)
    while deal.turn is not None:
        view = deal.view(deal.turn)
        state = oh_hell_state(start, view.played)
        assert (state.current_player(), len(state.legal_actions())) == (
            deal.turn,
            len(view.playable),
        )
        deal = deal.apply(player(deal, 1))
    points = oh_hell_state(start, deal.view(0).played).returns()
    assert tuple(each // 1000 for each in points) == deal.won


def test_the_review_benchmark_reports_from_its_log(tmp_path):
    log, settings = tmp_path / "log", {"seed": 0}
    first = [
        settings,
        0,
        ["random", "beginner", "club"],
        [10] * 3,
        [[1, 0.5], [], []],
        [0] * 3,
        [1],
    ]
    second = [settings, 1, ["beginner", "club", "expert"], [10] * 3, [[], [], [0.2]], [0] * 3, [3]]
    first += [[-1.5, 0, 0], [], []]
    second += [[-2, -1, -0.25], [True], [True, False, True]]
    log.write_text(f"{json.dumps(first)}\n{json.dumps(second)}\n")
    lines = run("benchmark_review", deals=1, cores=1, log=log)
    assert "reported cost +1.50" in lines[0]
    assert "1 of 10 decisions reported (10.0%)" in lines[3]
    assert "mean 2.0000 s" in lines[4]
    assert lines[6:] == [
        "the expert against beginner and club: own play -0.25",
        "mistakes that name an idea or a fact about the cards: 1 of 1",
        "hints that name an idea or a fact about the cards: 2 of 3",
    ]


def test_on_windows_a_programs_command_line_keeps_its_backslashes(monkeypatch):
    def start(command, **options):
        raise OSError(command)

    monkeypatch.setattr("matches.arena.adviser.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("matches.arena.adviser.Popen", start)
    program = r"C:\Python\python.exe ..\other\manage.py advise"
    with pytest.raises(CommandError) as refused:
        run("arena", "club", "advise", program=program, deals=1, cores=1)
    assert str(refused.value) == f"Cannot start {program}: {program}"
