"""Keep this version's database and record: `python -m tests.hosting.kept.make`.

Run it when a release changes what is stored. The folders of released versions never change.
"""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from batak_site import __version__
from batak_site.benchmark.browser import Browser, in_process
from batak_site.benchmark.players import against_bots, next_move
from tests.hosting.sheets import announcing, score_deal, start_sheet

FOLDER = Path(__file__).parent / __version__.rpartition(".")[0]


def play(browser):
    """A sheet with a pas and two deals, and a table in its second deal with the first reviewed."""
    press = announcing(start_sheet(browser), "pas")
    page = score_deal(browser, browser.open(press.url, press.fields), "spades", 9, 4, 3)
    score_deal(browser, page, "hearts", 2, 8, 6)
    sheet = browser.location

    player, rng = against_bots(browser), Random(0)
    for stage in ("result", "play"):
        while player.stage != stage:
            player.press(next_move([player], rng)[1])
    for part in (f"/match/{player.match_id}/deal/1/", f"/match/{player.match_id}/deal/1/par/"):
        while work := [each for each in browser.fetch(part).presses if "part" in each.fields]:
            browser.fetch(work[0].url, work[0].fields)
    return sheet, player


def keep(data_dir):
    from batak_site.wsgi import application
    from matches.models import Link
    from matches.records import read_record, verdict

    browser = Browser(in_process(application))
    sheet, player = play(browser)
    records = {
        page: browser.open(f"/match/{page.split('/')[2]}/record.json").text
        for page in (sheet, player.url)
    }
    facts = {
        "cookies": browser.cookies,
        "sheet": sheet,
        "table": player.url,
        "cursor": player.table.attribute("data-cursor"),
        "links": [link.get_absolute_url() for link in Link.objects.filter(role="watch")],
        "verdicts": {page: verdict(read_record(text.encode())) for page, text in records.items()},
    }
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")
    (FOLDER / "record.json").write_text(records[player.url], encoding="utf-8")
    (FOLDER / "batak.sqlite3").unlink(missing_ok=True)
    with closing(sqlite3.connect(Path(data_dir) / "batak.sqlite3")) as database:
        # Small pages, as most tables hold next to nothing.
        database.execute("PRAGMA page_size=512")
        database.execute("VACUUM INTO ?", [str(FOLDER / "batak.sqlite3")])


if __name__ == "__main__":
    with TemporaryDirectory() as data_dir:
        os.environ |= {"BATAK_DATA_DIR": data_dir, "DATABASE_URL": ""}
        keep(data_dir)
