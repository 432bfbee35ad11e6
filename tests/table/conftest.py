import pytest

from .party import MIXED, Party, rig


@pytest.fixture
def friends(db):
    """Three people; seat 0 is about to announce."""
    party = Party()
    rig(party.match, MIXED)
    return party


@pytest.fixture
def solo(db):
    """One person, about to announce, against two bots."""
    party = Party("club", "club")
    rig(party.match, MIXED)
    return party
