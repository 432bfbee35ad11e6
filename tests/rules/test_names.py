import pytest

from matches.rules.names import MAX_NAME_LENGTH, clean_name, clean_names
from tests.rules.checks import refused


@pytest.mark.parametrize("name", ["Şükrü", "O'Neil", "<b>", "=1+1", "👨‍💻", "W" * MAX_NAME_LENGTH])
def test_a_name_stays_as_typed(name):
    assert clean_name(name) == name


def test_stray_spaces_go_and_accents_are_composed():
    assert clean_name("  Ays\u0327e \t Nur\xa0") == "Ayşe Nur"


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("", "name-blank"),
        (" \u200b ", "name-blank"),
        ("W" * (MAX_NAME_LENGTH + 1), "name-too-long"),
        ("A\0", "name-unprintable"),
        ("A\ud800", "name-unprintable"),
        ("A\u202e", "name-unprintable"),
    ],
    ids=ascii,
)
def test_a_name_must_be_short_and_visible(name, fault):
    with refused(fault):
        clean_name(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Işık", "IŞIK "),
        ("Ali", "ALİ"),
        ("Ali", "ALI"),
        ("Ali Can", "alican"),
        ("Ali", "A\u200bli"),
    ],
)
def test_two_names_must_differ_by_more_than_case_and_spaces(one, other):
    with refused("name-repeated", position=2):
        clean_names([one, "Mehmet", other])


def test_names_that_differ_by_a_turkish_letter_are_different():
    assert clean_names(["Sıla", "Sila", "Şila"]) == ("Sıla", "Sila", "Şila")
