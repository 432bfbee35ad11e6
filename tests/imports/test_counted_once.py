"""A match that reaches a notebook a second time, as an older backup or as a corrected sheet."""

import pytest

from matches.models import ImportItem, Role
from matches.records import write_sheet
from tests.core.helpers import let_workers_finish, make_sheet
from tests.notebook.helpers import let_in, lines_ending_at, matches_of, preview, upload, url
from tests.notebook.test_devices import link_of

from .test_uploading_again import lines_in, record_of, rewrite

LINES = lines_ending_at(1, 0, -1, deals=6)
CORRECTED = [*LINES[:4], "diamonds 2 9 5", LINES[5]]


def as_stored(*matches):
    return [record_of(*lines).entries for lines in matches]


def link_after(client, other, file, *now):
    """The other device has the match from a file, and this one has changed it since."""
    match = make_sheet(client, *LINES[: len(now) if now == tuple(CORRECTED) else 4])
    upload(other, client.get(url(file, None if file == "download" else match)).getvalue())
    rewrite(match, *now)
    other.post(link_of(client))
    let_workers_finish()
    return other.get(url("list"))


def choose(client, page, choice):
    form = page.context["form"]
    (question,) = (section.question for section in page.context["sections"])
    fields = {"seen": form["seen"].value(), question.name: choice}
    return client.post(url("conflicts"), fields, follow=True)


@pytest.mark.parametrize("file", ["download", "sheet", "workbook"])
def test_an_older_copy_on_a_linked_device_is_dropped(client, other, file):
    assert 'id="conflicts"' not in link_after(client, other, file, *LINES).text
    assert lines_in(other) == as_stored(LINES)


@pytest.mark.parametrize(
    ("file", "choice", "expected"),
    [
        ("download", "keep", [CORRECTED]),
        ("sheet", "replace", [LINES]),
        ("sheet", "add", [CORRECTED, LINES]),
    ],
)
def test_copies_that_differ_count_once_until_somebody_chooses(
    client, other, file, choice, expected
):
    assert 'id="conflicts"' in link_after(client, other, file, *CORRECTED).text
    assert lines_in(client) == as_stored(CORRECTED)
    page = client.get(url("conflicts"))
    assert "They differ in deal 5." in page.text
    for _ in range(2):
        assert 'id="conflicts"' not in choose(client, page, choice).text
        assert lines_in(client) == as_stored(*expected)


def test_a_choice_is_refused_if_the_listed_copy_has_changed_or_gone(client, other):
    link_after(client, other, "download", *CORRECTED)
    page, (match,) = client.get(url("conflicts")), matches_of(client)
    rewrite(match, *CORRECTED[:5])
    page = choose(client, page, "replace")
    assert lines_in(client) == as_stored(CORRECTED[:5])
    client.post(url("delete", match))
    choose(client, choose(client, page, "keep"), "add")
    assert lines_in(client) == as_stored(LINES)


def test_a_conflict_is_its_notebooks_alone_and_cannot_change_a_watched_sheet(client, other):
    keeper = type(client)()
    match = make_sheet(keeper, *LINES)
    let_in(client, match, Role.WATCH)
    upload(other, write_sheet(record_of(*CORRECTED)))
    other.post(link_of(client))
    let_workers_finish()
    page = client.get(url("conflicts"))
    assert 'value="replace"' not in page.text
    choose(client, page, "replace")
    choose(keeper, page, "keep")
    assert lines_in(keeper) == as_stored(LINES)
    assert ImportItem.objects.filter(job__kind="duplicates").count() == 1


def test_a_sheet_with_one_row_corrected_is_the_same_match(client):
    upload(client, write_sheet(record_of(*LINES)))
    file = write_sheet(record_of(*CORRECTED))
    assert "They differ in deal 5." in preview(client, file).text
    upload(client, file, different="replace")
    assert lines_in(client) == as_stored(CORRECTED)
