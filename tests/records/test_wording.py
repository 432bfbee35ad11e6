import pytest
from django.utils import translation

from matches.records import Flaw
from matches.wording.records import FLAWS, explain_file
from tests.records.samples import SHEET, refusal, source, with_cards

REVOKE = source(with_cards("announce clubs", "start", "play HA", "play C2"))


@pytest.mark.parametrize("flaw", Flaw)
def test_every_flaw_is_worded_in_both_languages(flaw):
    with translation.override("en"):
        english = str(FLAWS[flaw])
    with translation.override("tr"):
        assert str(FLAWS[flaw]) != english


@pytest.mark.parametrize(
    ("language", "beginning"),
    [("en", "Match 1, entry 1, move 4: Mehmet "), ("tr", "1. oyun, 1. girdi, 4. hamle: Mehmet")],
)
def test_a_refusal_counts_its_place_from_one_and_names_the_player(language, beginning):
    error = refusal({"format": "batak-notebook/1", "matches": [REVOKE]})
    with translation.override(language):
        assert explain_file(error).startswith(beginning)


def test_totals_that_differ_are_both_given():
    with translation.override("en"):
        assert explain_file(refusal(f"{SHEET}Toplam,,,2,0,-2\n")) == (
            "Row 6: The totals row says 2 / 0 / −2, but the deals add up to 1 / 3 / −4."
        )
