"""No reply holds a card that its reader may not know, or anything from which to work one out.

The second half is tested by changing what is hidden: if the stored deal is replaced by another
that looks the same from the reader's seat, every reply must stay the same, byte for byte.
"""

import io
import re
from itertools import cycle
from random import Random

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from python_calamine import load_workbook

from matches.models import Role
from matches.notebook.actions.deleting import delete_match
from matches.records.workbook import XLSX_TYPE
from matches.rules import Game, Phase
from matches.rules.replay import Played
from tests.core.helpers import visitor_by
from tests.games import random_move
from tests.hidden_cards import known_to, look_alike
from tests.marks import slow

from .party import LIVE, MIXED, Party, cards_in, let_time_pass, rig

FRESH_EACH_TIME = re.compile(r'(csrfmiddlewaretoken|request_id|data-now)("[^"]*|=)"\w*"')
OTHER_RULES = {"passes": "unlimited", "draw_first": True, "must_trump": True, "must_beat": "always"}


def routes(patterns=None, prefix="", arguments=()):
    """Each named route with its arguments, so that a new page is checked without being listed."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        inner = (*arguments, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            namespace = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            yield from routes(pattern.url_patterns, namespace, inner)
        elif pattern.name:
            yield prefix + pattern.name, inner


def addresses(party, number):
    """Every address of the match and the notebook, their streams, and the table's updates."""
    values = {"match_id": party.id, "number": number}
    urls = [
        reverse(name, kwargs={argument: values[argument] for argument in arguments})
        for name, arguments in routes()
        if {*arguments} <= values.keys()
        and (
            "match_id" in arguments or name == "home" or name.startswith(("notebook:", "practice:"))
        )
    ]
    position = party.match.deals.count() - 1
    updates = [f"{party.url()}?cursor={position}.0", f"{party.url()}?since={party.match.version}"]
    streams = [f"{url}?seen=0/{position}.0&last_event_id=0-" for url in urls]
    return [
        *((url, {}) for url in urls),
        *((url, LIVE) for url in updates),
        *((url, {"Accept": "text/event-stream"}) for url in streams if str(party.id) in url),
    ]


def text_of(reply):
    """Of a workbook its cells: the file also holds the time at which it was made."""
    if reply.get("Content-Type") != XLSX_TYPE:
        return reply.getvalue().decode()
    book = load_workbook(io.BytesIO(reply.getvalue()))
    return str([book.get_sheet_by_name(name).to_python() for name in book.sheet_names])


def replies(client, requests):
    found = {}
    for url, headers in requests:
        reply = client.get(url, headers=headers)
        body = FRESH_EACH_TIME.sub("", text_of(reply))
        kept = {k: v for k, v in reply.headers.items() if k not in ("Expires", "Content-Length")}
        cookies = {name: morsel.value for name, morsel in reply.cookies.items()}
        found[url] = (reply.status_code, kept, cookies, body)
    return found


def is_worth_repeating(asked, status, answered):
    """Not if it takes only POSTs, or has no stream and so sends its page a second time."""
    is_page_again = "Accept" in asked and not answered.get("Content-Type", "").startswith(
        asked["Accept"]
    )
    return status != 405 and not is_page_again


def check_every_reply(party, deal, readers, rng):
    row = party.match.deals.last()
    for seat, client in readers:
        requests = addresses(party, row.number)
        real = replies(client, requests)
        requests = [each for each in requests if is_worth_repeating(each[1], *real[each[0]][:2])]
        real = {url: real[url] for url, _headers in requests}
        other = look_alike(deal, seat, rng)
        row.played = Played(other.dealt, other.moves)
        row.save()
        assert replies(client, requests) == real
        row.played = Played(deal.dealt, deal.moves)
        row.save()


def play_and_check(party, to_check, last_deal, rng):
    """`to_check` gives deal numbers, and a phase in which to try every address from then on."""
    watcher = party.clients["watcher"] = visitor_by(party.link(Role.WATCH))
    readers = [
        *((seat, party.clients[seat]) for seat in range(3)),
        (None, watcher),
        (None, Client()),
    ]
    onlookers = cycle([0, 1, 2, "watcher"])

    while party.match.deals_played < last_deal:
        deal = party.deal
        number, cursor = deal.standings.number, f"{party.match.deals.count() - 1}.0"
        due = [at for at, phase in to_check.items() if at <= number and phase is deal.phase]
        if due and (
            deal.phase is not Phase.PLAY or (len(deal.tricks), len(deal.trick.cards)) == (3, 2)
        ):
            del to_check[due[0]]
            check_every_reply(party, deal, readers, rng)

        mover, onlooker, move = deal.turn, next(onlookers), random_move(deal, rng)
        texts = {mover: party.move(mover, move, cursor=cursor).text}
        if rng.random() < 0.3:
            texts[onlooker] = party.get(onlooker, cursor=cursor).text
        deal = deal.apply(move)
        if deal.phase is Phase.OVER:
            for reader in party.clients:
                party.post(reader, "tap-on", number=deal.outcome.deals_played)
            continue
        for reader, text in texts.items():
            seat = None if reader == "watcher" else reader
            assert set(map(str, deal.view(seat).hand)) <= cards_in(text)
            assert cards_in(text) <= set(map(str, known_to(deal, seat)))

    assert to_check == {}


def test_a_deal_with_draws_shows_nobody_what_is_hidden_from_them(db, seeded_cards):
    party = Party()
    rig(party.match, MIXED, "announce hearts", after=["spades 5 7 4"])
    play_and_check(party, {2: Phase.PLAY}, 2, Random(0))


@pytest.mark.slow
def test_a_deal_over_days_shows_nobody_what_is_hidden_from_them(db, seeded_cards):
    party = Party(pace="correspondence")
    rig(party.match, MIXED, after=["spades 5 7 4"])
    rng = Random(0)
    while len((deal := party.deal).tricks) < 2:
        party.move(deal.turn, random_move(deal, rng))
    # With a recap, a stand-in and a proposal on show.
    party.post(deal.turn, "ask-for-bot")
    party.post(party.deal.turn, "pace", pace="live")
    deal = party.deal
    for seat in range(3):
        assert cards_in(party.get(seat).text) <= set(map(str, known_to(deal, seat)))
    check_every_reply(party, deal, [(seat, party.clients[seat]) for seat in range(3)], rng)


def let_in_by_a_player(party):
    party.vouch(0)


def let_into_a_freed_seat(party):
    delete_match(party.match.accesses.get(seat=0))
    party.post(1, "answer", allow=party.ask(name="Can", take_over=0))


def let_in_and_moved_on(party):
    party.vouch(0, "first")
    party.post("first", "answer", allow=party.ask(seat=0))


def let_in_after_an_early_end(party):
    party.post(1, "end")
    party.vouch(0)


@pytest.mark.parametrize(
    ("let_in", "phase"),
    [
        *(slow(let_in_by_a_player, each) for each in Phase if each is not Phase.OVER),
        slow(let_into_a_freed_seat, Phase.KUPON),
        slow(let_in_and_moved_on, Phase.KUPON),
        slow(let_in_after_an_early_end, Phase.PLAY),
    ],
)
def test_a_newcomer_who_waits_for_the_next_deal_knows_what_a_watcher_knows(
    let_in, phase, db, seeded_cards
):
    party, rng = Party(), Random(0)
    # Seat 0 announces, and has draws to make.
    rig(party.match, MIXED, after=["spades 7 5 4"], first=2)
    while (deal := party.deal).phase is not phase or (phase is Phase.PLAY and not deal.tricks):
        party.move(deal.turn, random_move(deal, rng))
    let_in(party)
    assert (party.seat_of("new"), party.deal) == (0, deal)
    assert cards_in(party.get("new").text) <= set(map(str, known_to(deal, None)))
    check_every_reply(party, deal, [(None, party.clients["new"])], rng)

    # Nor does a refusal tell a card of the seat's from another.
    for route in ("come-back", "hint", "claim", "take-back"):
        assert cards_in(party.post("new", route).text) <= set(map(str, known_to(deal, None)))
    tries = [party.post("new", "move", move=f"play {hand[0]}") for hand in deal.hands]
    assert len({FRESH_EACH_TIME.sub("", each.text) for each in tries}) == 1
    assert (party.deal, party.match.seats.get(index=0).away) == (deal, True)


def test_swaps_change_neither_when_a_player_is_away_nor_anything_said_of_it(friends):
    friends.move(0, "announce spades")
    stream = {"Accept": "text/event-stream"}
    requests = [(friends.url(), LIVE), (f"{friends.url()}?last_event_id=0-", stream)]
    for seconds, is_away in ((50, False), (11, True)):
        let_time_pass(friends.match, seconds)
        before = replies(friends.clients[1], requests)
        assert ("hand-to-bot" in str(before)) is is_away
        for swap in ("swap CK C2", "swap C2 CK"):
            assert friends.move(0, swap).status_code == 200
        assert replies(friends.clients[1], requests) == before


@pytest.mark.parametrize(
    "rules", [slow({}, id="usual rules"), slow(OTHER_RULES, id="every house rule")]
)
def test_a_whole_match_shows_nobody_what_is_hidden_from_them(rules, db, seeded_cards):
    party = Party(**rules)
    to_check = {1: Phase.ANNOUNCE, 2: Phase.KUPON, 4: Phase.PLAY, 7: Phase.DRAW, 15: Phase.PLAY}
    play_and_check(party, to_check, 15, Random(len(rules)))
    assert party.match.status == "finished"


@pytest.mark.slow
@pytest.mark.parametrize("game", [game for game in Game if game is not Game.BATAK])
def test_three_deals_of_every_game_show_nobody_what_is_hidden_from_them(game, db, seeded_cards):
    # Random play must not end the match before its third deal.
    party = Party(game=game, deals=3, knockout=game.rules.knockout and 16, race_to=0)
    to_check = {1: Phase.ANNOUNCE, 2: Phase.KUPON, 3: Phase.PLAY}
    play_and_check(party, to_check, 3, Random(1))
