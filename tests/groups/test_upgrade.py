"""Rights, links and half-done merges as version 1.1 stored them."""

from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from matches.core.people import people_as_json
from matches.models import Access, Link, Match, Notebook
from tests.hosting.old_schema import LAST_OF_1_1, old_schema
from tests.sharing.test_upgrade import browser_with


def store_as_in_1_1(old):
    def create(model, **fields):
        return old.get_model("matches", model).objects.create(**fields)

    def sheet(**fields):
        match = create("Match", id=uuid4(), kind="sheet", first_announcer=0, **fields)
        for index, name in enumerate(("Ayşe", "Mehmet", "Işıl")):
            match.seats.create(index=index, name=name)
        return match

    host, watcher, merged, holderless = (create("Notebook") for _ in range(4))
    for notebook in (host, watcher):
        notebook.devices.create(digest=str(notebook.pk))
    tokens = {"keeper_token": "k" * 22, "watcher_token": "w" * 22}
    group = create("Group", notebook=holderless, name="Salı", **tokens)
    hosting = group.members.create(notebook=host, role="keep", is_host=True)
    watching = group.members.create(notebook=watcher, role="watch")
    played, brought = sheet(evening=group.evenings.create(token="e" * 22)), sheet()
    played.accesses.create(notebook=host, role="keep", is_host=True, member=hosting)
    brought.accesses.create(notebook=host, role="keep", is_host=True)
    for match in (played, brought):
        match.accesses.create(notebook=holderless, role="watch")
        match.accesses.create(notebook=watcher, role="watch", member=watching)
    host.former_links.create(token="f" * 22, fate="merged")

    create("Merge", source=merged, target=watcher, stage="moving")
    waiting, shared = sheet(), sheet()
    for match in (waiting, shared):
        match.accesses.create(notebook=merged, role="keep", is_host=True)
    shared.accesses.create(notebook=watcher, role="watch")
    waiting.seats.filter(index=0).update(player=merged.players.create(name="Ayşe", key="ayşe"))
    merged.people.create(name="Ayşe K.", is_me=True).spellings.create(text="Ayşe")
    return [each.pk for each in (host, watcher, merged, played, brought, waiting, shared)]


@pytest.mark.slow
def test_they_mean_the_same_after_the_upgrade(transactional_db):
    with old_schema(LAST_OF_1_1) as old:
        ids = store_as_in_1_1(old)
    host, watcher, merged, played, brought, waiting, shared = ids

    def roles(notebook):
        return dict(Match.objects.held_by(notebook).with_role(notebook).values_list("pk", "role"))

    assert roles(host) == {played: "keep", brought: "keep"}
    assert all(Access.of(host, match).is_host for match in (played, brought))
    assert roles(watcher) == {played: "watch", brought: "watch", waiting: "keep", shared: "keep"}
    assert not Notebook.objects.filter(pk=merged).exists()
    assert {"name": "Ayşe K.", "spellings": ["Ayşe"], "me": True} in people_as_json(watcher)

    for letter, role in (("k", "keep"), ("w", "watch")):
        assert Client().get(f"/l/group/{letter * 22}/").context["role"] == role
    assert Client().get(f"/l/evening/{'e' * 22}/").status_code == 200
    assert "was merged into another" in Client().get(f"/l/notebook/{'f' * 22}/").text

    group = Link.objects.get(token="k" * 22).group
    browser_with(watcher).post(reverse("groups:leave", args=[group.pk]))
    assert set(roles(watcher)) == {waiting, shared}
