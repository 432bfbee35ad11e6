"""A group's host hands the role to another device."""

import pytest
from django.conf import settings

from matches.models import Group
from tests.groups.helpers import FOUR, phone_in, url

from .test_lost_notebook import check_layout

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("page", ["webkit", "chromium"], indirect=True)
def test_the_role_is_shared_and_then_given_up(page):
    page.set_cookie(settings.LANGUAGE_COOKIE_NAME, "tr")
    page.open(url("new"))
    page.fill("[name=name]", "Sali")
    page.fill("[name=typed]", ", ".join(FOUR))
    page.tap("#save")
    page.wait_for("#new-evening")
    group = Group.objects.get()
    phone_in(group, "watch", name="Mehmet")
    page.open(url("devices", group))
    for row, button, hosts in (("last", "#members [name=member]", 2), ("first", "#step-down", 1)):
        page.tap(f"#members li:{row}-child summary")
        check_layout(page, f"devices {row}")
        page.run("() => document.querySelector('#members').scrollIntoView()")
        page.screenshot(f"members {row}")
        page.tap(button)
        page.wait_for("#members details[open]", 0)
        assert group.members.filter(is_host=True).count() == hosts
    assert group.members.get(is_host=True).notebook.own_name == "Mehmet"
