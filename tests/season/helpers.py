"""Reading the season's pages, and changing who is who through them."""

from urllib.parse import urlencode

from django.urls import reverse
from django.utils.html import strip_tags

from matches.models import Group, Match, Role
from matches.templatetags.season import mean_score
from tests.core.helpers import make_sheet, notebook_of
from tests.games import NAMES
from tests.notebook.helpers import lines_ending_at, url


def short_match(client, *names, totals=(1, 0, -1)):
    return make_sheet(client, *lines_ending_at(*totals, deals=3), names=names or NAMES, deals=3)


def played_at(moment, client, *totals, names=NAMES):
    match = short_match(client, *names, totals=totals)
    Match.objects.filter(pk=match.pk).update(started_at=moment)
    return match


def make_group(host, *matches):
    group = Group.objects.create(name="Salı")
    group.members.create(notebook=notebook_of(host), role=Role.KEEP, is_host=True)
    group.matches.set(matches)
    return group


def careers(client, address=None, **query):
    page = client.get(address or url("statistics"), query).context["page"]
    return {
        str(c.player): (c.matches, c.wins, c.shared_wins, strip_tags(mean_score(c.mean)))
        for c in page
    }


def played(client, address=None):
    return {name: career[0] for name, career in careers(client, address).items()}


def head_to_head(client, **query):
    found = client.get(reverse("season:player"), query).context["head_to_head"]
    return {str(rival): tuple(counts) for rival, *counts in found}


def edit(client, player, group=None, **fields):
    address = reverse("season:group-people", args=[group.pk]) if group else reverse("season:people")
    return client.post(f"{address}?{urlencode({'player': player})}", fields)


def rename(client, player, name, group=None):
    return edit(client, player, group, rename="yes", name=name)
