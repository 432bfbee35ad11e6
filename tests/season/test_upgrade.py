"""The people, regulars and attendees that version 1.1 stored."""

import pytest

from matches.core.people import People, people_as_json
from matches.evenings.state import load_evening
from matches.models import Evening, Notebook
from tests.hosting.old_schema import LAST_OF_1_1, old_schema


def store_old_rows(old):
    def create(model, **fields):
        return old.get_model("matches", model).objects.create(**fields)

    own, of_the_group = create("Notebook"), create("Notebook")
    own.players.create(name="Naz", key="naz")
    own.people.create(name="Hala", is_me=True).spellings.create(text="Ayşe")
    own.people.create(name="ALI")
    group = create("Group", notebook=of_the_group, name="Salı")
    group.members.create(notebook=own, role="keep", is_host=True)
    teyze = of_the_group.people.create(name="Teyze")
    for text in ("Ayşe", "Ayşecik"):
        teyze.spellings.create(text=text)
    for name in ("Mehmet", "Ayşe", "Işıl"):
        group.regulars.create(name=name)
    evening = group.evenings.create()
    for name in ("Mehmet", "Teyze", "Can"):
        evening.attendees.create(name=name)
    return own.pk


@pytest.mark.slow
def test_they_mean_the_same_afterwards(transactional_db):
    with old_schema(LAST_OF_1_1) as old:
        own = store_old_rows(old)
    evening = Evening.objects.get()
    assert people_as_json(own) == [
        {"name": "ALI", "spellings": [], "me": False},
        {"name": "Hala", "spellings": ["Ayşe"], "me": True},
    ]
    assert people_as_json(evening.group) == [
        {"name": "Teyze", "spellings": ["Ayşe", "Ayşecik"], "me": False}
    ]
    assert People(evening.group).regulars == ["Mehmet", "Teyze", "Işıl"]
    assert load_evening(evening).here == ["Mehmet", "Teyze", "Can"]
    assert People(own).name_of("Ayşecik") == "Hala"
    assert [each.pk for each in Notebook.objects.all()] == [own]
