"""Many matches that share an id, or their players."""

from dataclasses import replace

import pytest

from matches.notebook import twins
from matches.notebook.planning import Group
from matches.notebook.roster import Roster
from matches.notebook.shelf import MOST_COMPARED
from matches.records import Remark, write_notebook, write_sheet
from matches.rules.names import same_name
from tests.records.counting import growth

from .helpers import preview, sheets, upload

CROWD = 2 * MOST_COMPARED


def groups(page):
    return {section.title: section.listing.size for section in page.context["sections"]}


def test_copies_of_one_id_find_their_equals_in_a_bounded_number_of_comparisons(client, monkeypatch):
    file = write_notebook(
        replace(record, id="one", remarks=(Remark(record.id),))
        for record in sheets(CROWD, "spades 9 4 3")
    )
    upload(client, file)
    compared, compare = [], twins.compare
    monkeypatch.setattr(twins, "compare", lambda *pair: compared.append(pair) or compare(*pair))
    assert groups(preview(client, file)) == {"Already in the notebook": CROWD}
    assert len(compared) <= CROWD * MOST_COMPARED


@pytest.mark.parametrize(
    ("deals", "group"), [(2, Group.SHORTER), (3, Group.SAME), (4, Group.LONGER)]
)
def test_a_sheet_without_an_id_finds_its_match_among_many_of_the_same_players(client, deals, group):
    lines = ["spades 9 4 3", "clubs 4 8 4", "hearts 5 3 8", "hearts 8 5 3"]
    (ours,) = sheets(1, *lines[:3])
    others = sheets(MOST_COMPARED + 1, lines[0], "hearts 3 8 5")
    upload(client, write_notebook([*others, replace(ours, id="ours")]))
    page = preview(client, write_sheet(sheets(1, *lines[:deals])[0]))
    assert [each.group for each in page.context["upload"].matches.all()] == [group]


def test_the_roster_agrees_with_the_rules():
    names = ["Ali", "ALI", "ALİ", "Alı", "a li", "IŞIL", "Işıl", "işil", "Straße", "STRASSE"]
    for known in names:
        for name in names:
            assert (Roster([known]).spelling_of(name) == known) == same_name(known, name)


def test_the_roster_is_linear_in_names_that_differ_only_by_dots():
    def listing(count):
        names = [f"{number:09b}".replace("0", "i").replace("1", "ı") for number in range(count)]
        return lambda: Roster(names)

    assert growth(listing, 20) < 4.2
