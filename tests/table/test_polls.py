"""`?since=` tells nobody anything that the page itself would not."""

import pytest
from django.test import Client

from matches.models import Role
from tests.core.helpers import make_sheet, visitor_by
from tests.hosting.routes import ROUTES, address_of

MATCH_ROUTES = [name for name, parameters in ROUTES.items() if "match_id" in parameters]


@pytest.mark.parametrize("kind", ["table", "sheet"])
def test_a_poll_is_answered_only_where_the_page_opens(friends, kind):
    host = friends.clients[0]
    match = friends.match if kind == "table" else make_sheet(host)
    shut_out = visitor_by(match.links.get(role=Role.WATCH))
    host.post(address_of("links:replace", match_id=match.pk), {"role": "watch", "shut_out": "on"})
    match.refresh_from_db()

    polled = []
    for name in MATCH_ROUTES:
        url, since = address_of(name, match_id=match.pk), {"since": match.version}
        for stranger in (Client(), shut_out):
            assert stranger.get(url, since).status_code in (404, 405), name
        if host.head(url, since).status_code == 204:
            assert host.head(url).status_code == 200, name
            polled.append(name)
    assert f"{kind}:page" in polled
