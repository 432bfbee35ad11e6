"""Wherever names are sorted, they follow the alphabet of the page."""

from io import BytesIO

import pytest
from django.urls import reverse
from python_calamine import CalamineWorkbook

from matches.models import Role
from tests.evenings.helpers import play, start_evening
from tests.groups.helpers import make_group, url

from .helpers import head_to_head, played, short_match


@pytest.mark.parametrize(
    ("language", "names"),
    [("tr", ["Cem", "Çağla", "Zeki"]), ("pl", ["Łukasz", "Śliwa", "Zofia"])],
)
def test_pages_selects_and_the_workbook(client, other, settings, language, names):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    other.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    backwards = names[::-1]
    group, *_others = (make_group(client, backwards, name) for name in backwards)
    evening = start_evening(client, group, backwards)
    play(client, evening, backwards, first=0)

    assert list(played(client)) == names
    assert list(head_to_head(client, player=names[0])) == names[1:]
    assert list(client.get(reverse("season:people")).context["page"]) == names
    book = CalamineWorkbook.from_filelike(BytesIO(client.get(reverse("season:workbook")).content))
    assert [row[1] for row in book.get_sheet_by_index(0).to_python()[1:]] == names
    assert [each.name for each in client.get(url("list")).context["groups"]] == names
    assert [row.name for row, _ in client.get(evening.get_absolute_url()).context["table"]] == names
    joining = other.get(group.link_for(Role.WATCH)).context["form"]
    assert [name for name, _ in joining.fields["name"].choices[1:]] == names
    short_match(client, "A", "B", "D")
    assert client.get(reverse("season:people"), {"player": "A"}).context["candidates"] == names
