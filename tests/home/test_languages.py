"""The browser's language chooses the words, the dates and a first match's game."""

from dataclasses import replace
from datetime import datetime

import pytest
from django.test import Client
from django.utils import translation

from matches.models import Match
from matches.rules import Game
from matches.wording import dates
from tests.core.helpers import write_conditions

pytestmark = pytest.mark.django_db

GAMES = [("tr-TR", Game.BATAK), ("de", Game.BATAK), ("bg-BG", Game.BLATO), ("pl", Game.POLISH)]


def speaking(language):
    return Client(headers={"Accept-Language": language})


@pytest.mark.parametrize(("language", "game"), GAMES)
def test_a_new_notebook_starts_from_its_countrys_game(language, game):
    phone = speaking(language)
    assert phone.get("/rules/").context["game"] == game
    phone.post("/table/quick/", write_conditions())
    assert Match.objects.get().rules == replace(game.rules, deals=3)


def test_the_last_game_played_wins_over_the_language():
    phone = speaking("tr")
    phone.post("/table/quick/", write_conditions())
    phone.post("/table/quick/", write_conditions(), headers={"Accept-Language": "pl"})
    assert {Game.of(match.rules) for match in Match.objects.all()} == {Game.BATAK}


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "5 January 2026, 21:30"),
        ("tr", "5 Ocak 2026, 21:30"),
        ("bg", "5 януари 2026, 21:30"),
        ("pl", "5 stycznia 2026, 21:30"),
    ],
)
def test_a_date_is_written_as_the_language_does(language, written):
    with translation.override(language):
        assert dates.day_and_time(datetime(2026, 1, 5, 21, 30)) == written
