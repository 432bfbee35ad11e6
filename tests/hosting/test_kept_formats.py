"""What any released version stored must open in this one. kept/make.py adds a version."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from batak_site.benchmark.players import Player, next_move
from batak_site.benchmark.server import Server
from matches.records import read_record, verdict

from .conftest import CHECKOUT
from .sheets import score_deal

VERSIONS = sorted(path.parent for path in Path(__file__).parent.glob("kept/*/facts.json"))
pytestmark = pytest.mark.parametrize("kept", VERSIONS, ids=lambda path: path.name)


def facts_of(kept):
    return json.loads((kept / "facts.json").read_text())


def test_a_kept_record_gets_the_verdict_that_it_got_then(kept):
    facts = facts_of(kept)
    now = verdict(read_record((kept / "record.json").read_bytes()))
    assert facts["verdicts"][facts["table"]].items() <= now.items()


def test_a_kept_database_opens_and_its_matches_go_on(kept, fresh_install):
    facts, folder = facts_of(kept), Path(fresh_install["BATAK_DATA_DIR"])
    folder.mkdir()
    shutil.copy(kept / "batak.sqlite3", folder)
    with Server(environment=fresh_install, folder=CHECKOUT) as server:
        browser = server.browser()
        browser.cookies = facts["cookies"]
        for page, then in facts["verdicts"].items():
            record = browser.open(f"/match/{page.split('/')[2]}/record.json").text
            assert then.items() <= verdict(read_record(record.encode())).items()
        assert {server.browser().open(link).status for link in facts["links"]} == {200}

        sheet = score_deal(browser, browser.open(facts["sheet"]), "clubs", 5, 3, 8)
        assert sheet.status == 200

        browser.open(facts["table"])
        player = Player(browser)
        assert player.table.attribute("data-cursor") == facts["cursor"]
        assert player.press(next_move([player], Random(0))[1]).status == 200
        assert browser.open(f"/match/{player.match_id}/deal/1/").status == 200
