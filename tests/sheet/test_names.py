import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from matches.core.display.names import among
from matches.core.forms.fields import OwnNameForm
from matches.models import Match
from matches.rules.names import clean_names
from matches.wording.names import short_names, split_name
from tests.core.helpers import make_sheet

from .pages import Page
from .posts import fresh
from .test_starting import start

INVISIBLE = ["\u3164", "\u2800", "\ufe0f", "\u115f\u1160", "\uffa0", "\u034f", "\ufe0f\ufe0f"]


@pytest.mark.parametrize("blank", INVISIBLE, ids=ascii)
@pytest.mark.parametrize("visible", ["", "Şükrü"])
def test_a_new_name_with_an_invisible_character_is_refused_in_every_form(client, visible, blank):
    name = visible + blank
    assert "invisible character" in start(client, name_2=name).text
    assert not Match.objects.exists()
    assert "invisible character" in OwnNameForm({"name": name}).errors["name"][0]
    assert clean_names([name]) == (name,), "files are read as before"


def test_an_emoji_keeps_its_selector_but_cannot_differ_by_it_alone(client):
    assert "Two players are called" in start(client, name_1="Ali ❤", name_2="Ali ❤\ufe0f").text
    assert not OwnNameForm({"name": "Ali ❤\ufe0f"}, seated=["Ali ❤"]).is_valid()
    start(client, name_2="Ali ❤\ufe0f")
    assert Match.objects.get().names[2] == "Ali ❤\ufe0f"


def test_names_that_a_sheet_has_already_may_stay(client):
    match = make_sheet(client, names=("Ali", "Ali\u3164", "\u2800"))
    page = Page.open(client, "setup", match)
    assert "invisible character" in page.press(name_0="Veli\u2800").html
    assert page.press(must_trump="on").saved
    assert fresh(match).names == ("Ali", "Ali\u3164", "\u2800")


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("Ayşe, Mehmet Ali, Muhammed Mustafa Can", "Ayşe, Mehmet Ali, Muhammed Mustafa Can"),
        ("Ali Kaya, Ali Koç, Ali", "Ali Kaya, Ali Koç, Ali"),
        ("Abdurrahman Yıldırım, Abdurrahman Yılmazer, Can", "A. Yıldırım, A. Yılmazer, Can"),
        ("Abdurrahman, Abdurrahman Can, Abdurrahim", "Abdurrahman, A. Can, Abdurrahim"),
        ("Mehmet Can, Mehmet Ali, M. Ali", "M. Can, Mehmet Ali, M. Ali"),
        ("Mehmet Yılmaz, mehmet Yılmazer, Can", "M. Yılmaz, m. Yılmazer, Can"),
        ("Abdurrahman Yıldırım, Abdurrahman Yıldız, Can", "A. Yıldırım, A. Yıldız, Can"),
        ("Karamustafaoğlu, Karamustafalar, Can", "Kar…afaoğlu, Kar…afalar, Can"),
    ],
)
def test_names_that_begin_alike_are_shortened_to_what_differs(names, short):
    assert short_names(names.split(", ")) == short.split(", ")


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("Abdurrahman, Abdurrahim, Can", "Ab…ahman, Ab…ahim, Can"),
        ("Mehmet Ali, Mehmet Can, Mehtap", "M. Ali, M. Can, Mehtap"),
        ("Ayşe, Ayşegül, Mehmet", "Ayşe, Ayşegül, Mehmet"),
    ],
)
def test_a_narrower_column_shortens_them_sooner(names, short):
    assert short_names(names.split(", "), room=7) == short.split(", ")


WORDS = st.lists(
    st.sampled_from(["Abdurrahman", "Abdurrahim", "Ali", "A.", "Al"]), min_size=1, max_size=3
)


@given(st.lists(WORDS.map(" ".join), min_size=3, max_size=3, unique=True))
def test_short_names_are_never_the_same(names):
    assert len(set(short_names(names))) == 3


def test_no_field_makes_the_browser_cut_what_is_typed(client):
    sheet = make_sheet(client, "spades 9 4 3").get_absolute_url()
    forms = [reverse(name) for name in ("sheet:new", "notebook:own-name", "groups:new")]
    for address in (*forms, f"{sheet}setup/", f"{sheet}deal/1/"):
        page = client.get(address).text
        assert 'type="text"' in page, address
        assert "maxlength" not in page, address


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        ("Abdurrahman, Abdurrahim", "Abdurrah|man, Abdurra|him"),
        ("Mehmet Ali, Mehmet Can, Mehmet", "Mehmet |Ali, Mehmet |Can, |Mehmet"),
        ("Ayşegül, Ayşenur", "|Ayşegül, |Ayşenur"),
    ],
)
def test_a_name_is_split_where_it_begins_to_differ(names, parts):
    names = names.split(", ")
    assert ["|".join(split_name(name, names)) for name in names] == parts.split(", ")


def test_a_split_name_stays_text():
    assert "<i>" not in among("<i>Abdur<i>", ["<i>Abdur"])
