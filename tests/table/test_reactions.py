import json

from django.utils import translation

from matches.models import Role
from matches.table.actions.reacting import MOST_REACTIONS
from matches.wording.friends import REACTIONS
from tests.core.helpers import Listening, visitor_by

from .party import let_time_pass


def test_a_reaction_is_told_once_in_each_readers_language_and_refuses_no_move(friends):
    friends.clients["watcher"] = visitor_by(friends.link(Role.WATCH))
    heard, version = friends.ears("watcher"), friends.match.version
    turkish = Listening(friends.clients[2], friends.url(), last_event_id="0-")
    turkish.headers["Accept-Language"] = "tr"
    assert friends.post(1, "react", reaction="thanks").status_code == 204
    assert (heard(), heard()) == (["Thanks!"], [])
    (told,) = json.loads(*turkish.messages("table-events"))["messages"]
    with translation.override("tr"):
        assert (told["seat"], told["text"]) == (1, REACTIONS["thanks"])
    assert friends.ears(0)() == []  # After a reload.
    assert friends.move(0, "announce spades", version=version).status_code == 200


def test_a_page_that_was_out_of_reach_gets_no_stale_reaction(friends):
    heard = friends.ears(0)
    friends.post(1, "react", reaction="oops")
    let_time_pass(friends.match, 16)
    assert heard() == []


def test_there_is_no_free_text_and_no_flood(friends):
    heard = friends.ears(0)
    for text in ("<b>hi</b>", "moved", ""):
        assert friends.post(1, "react", reaction=text).text == "Choose one of the phrases."
    replies = [friends.post(1, "react", reaction="hello") for _ in range(MOST_REACTIONS + 1)]
    assert replies[-1].text == "That was a lot at once. Give it half a minute."
    assert heard() == ["Hello!"] * MOST_REACTIONS
    assert friends.post(2, "react", reaction="hello").status_code == 204
    let_time_pass(friends.match, 31)
    assert friends.post(1, "react", reaction="hello").status_code == 204


def test_reactions_work_without_scripts(friends):
    assert 'value="good-luck"' in friends.clients[1].get(friends.url("react")).text
    friends.clients[1].post(friends.url("react"), {"reaction": "good-luck"})
    assert "Mehmet</bdi>: Good luck!" in friends.clients[0].get(friends.url()).text
