"""A browser says nothing when a `<use>` finds no drawing, so these look."""

import re
from xml.etree import ElementTree

from django.conf import settings
from django.template.loader import render_to_string

from matches.rules import Card, Suit
from matches.templatetags.batak import card as draw

CARDS = [Card(suit, rank) for suit in Suit for rank in range(2, 15)]
DECK = ElementTree.parse(settings.ASSETS_DIR / "static/img/deck.svg")
DRAWINGS = {each.get("id"): each for each in DECK.iterfind(".//*[@id]")}


def shapes_in(name):
    """The name of each drawing that is used, as often as it is."""
    for use in DRAWINGS[name].iter("{http://www.w3.org/2000/svg}use"):
        yield (used := use.get("href").removeprefix("#"))
        yield from shapes_in(used)


def test_everything_that_a_card_uses_is_drawn():
    sprite = re.findall(r'id="(.*?)"', render_to_string("core/sprite.html"))
    for card in CARDS:
        for file, name in re.findall(r'href="(.*?)#(.*?)"', draw(card)):
            assert list(shapes_in(name)) if file else name in sprite, card


def test_a_card_has_as_many_pips_as_its_rank_says():
    for card in CARDS:
        pips = [name for name in shapes_in(str(card)) if name in ("S", "H", "D", "C")]
        count = {"J": 0, "Q": 0, "K": 0, "A": 1}.get(card.rank_text, card.rank)
        assert pips == [str(card)[0]] * count, card
