"""The preview lists each value of a file that saving would leave out or shorten."""

import json

import pytest

from matches.models import Daily, Match
from matches.records import write_notebook
from tests.hosting.test_kept_formats import holding
from tests.notebook.helpers import confirm, preview, sheets

from .test_groups_in_files import GROUP

ANSWER = {
    **{"entry": 0, "move": 1, "choice": "play C2"},
    **{"solved": True, "given_at": "2026-01-01T10:00:00Z"},
}


def notebook(count=2):
    return json.loads(write_notebook(sheets(count, "spades 9 4 3")))


def listed(client, source):
    return preview(client, json.dumps(source).encode()).context["unfit"].causes


def test_every_optional_key_is_named_with_its_place_and_the_match_is_saved(client):
    source = notebook()
    keys = ["id", "started_at", "kind", "bots", "ended_early", "taken_back", "by_lot", "hinted"]
    source["matches"][1] |= dict.fromkeys(keys, 7)
    source["matches"][1]["deals"][0] |= {"note": "x" * 141, "was": "pas", "added": "yes"}
    previewed = preview(client, json.dumps(source).encode())
    assert "11 values do not fit" in previewed.text
    assert all(f"Match 2: “{key}” must be" in previewed.text for key in keys)
    assert all(f"Match 2, entry 1: “{k}” must be" in previewed.text for k in ("was", "added"))
    assert "entry 1: “note” must be plain text of at most 140 characters." in previewed.text
    confirm(client, previewed)
    assert Match.objects.count() == 2


def test_a_long_list_is_counted_in_full(client):
    source = notebook(12)
    for match in source["matches"]:
        match |= {"kind": 1, "hinted": 1}
    page = preview(client, json.dumps(source).encode()).text
    assert "24 values do not fit" in page
    assert (page.count("must be"), "and 4 more" in page) == (20, True)


def person(name, *spellings, me=False):
    return {"name": name, "spellings": spellings, "me": me}


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"people": [person("A", me=True), person("B", me=True)]}, "“people[1]”: “me” comes more"),
        ({"people": [person("A", "C"), person("B", "C")]}, "“people[1]”: “C” comes more"),
        ({"groups": [GROUP | {"people": [person("A")] * 2}]}, "people[1]”: “A” comes more"),
        ({"groups": [GROUP | {"matches": ["9"]}]}, "“groups[0]”: The file has no match “9”"),
        ({"groups": [GROUP | {"matches": ["0"]}]}, "“groups[0]”: “0” comes more"),
        ({"seats": [{"match": "9", "seat": 0}]}, "“seats[0]”: The file has no match “9”"),
        (
            {"seats": [{"match": "0", "seat": 0, "answers": [ANSWER | {"entry": 1}]}]},
            "“seats[0]”: The match has no entry 2.",
        ),
        ({"dailies": [{"day": "2999-01-01", "total": 0}]}, "no daily match on 2999-01-01"),
        ({"dailies": [{"day": "0001-01-01", "total": 0}]}, "no daily match on 0001-01-01"),
        ({"dailies": [{"day": "2026-01-01", "total": 0}] * 2}, "“2026-01-01” comes more"),
    ],
)
def test_what_follows_the_matches_is_listed_too(client, keys, said):
    (cause,) = listed(client, notebook() | keys)
    assert said in cause


def test_a_day_that_cannot_have_been_played_is_not_saved(client):
    source = notebook() | {"dailies": [{"day": "2999-01-01", "total": 0}]}
    confirm(client, preview(client, json.dumps(source).encode()))
    assert (Match.objects.count(), Daily.objects.count()) == (2, 0)


@pytest.mark.parametrize(
    "name", ["record.json", "notebook.json", "groups.json", "evening.json", "stand-in.json"]
)
def test_a_released_versions_file_opens_whole(client, name):
    folders = holding(name)
    assert folders
    for kept in folders:
        previewed = preview(client, (kept / name).read_bytes())
        assert previewed.context["has_news"]
        assert not previewed.context["unfit"].size
        assert not previewed.context["left_out"]
