"""Keep what this version stores: `python -m tests.hosting.kept.make [NAME]`.

Run it for a release. NAME is the new folder's, by default the version. Kept folders never change.
"""

import json
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from batak_site import __version__
from batak_site.benchmark.browser import Browser, in_process

from . import playing


def keep(data_dir, folder):
    from batak_site.wsgi import application
    from matches.models import Link
    from matches.records import read_record, verdict

    def new_browser():
        return Browser(in_process(application))

    browser, rng = new_browser(), Random(0)
    sheet, player = playing.running_sheet(browser), playing.running_table(browser, rng)
    finished_sheet = playing.finished_sheet(browser, rng)
    finished_table = playing.finished_table(browser, rng)
    friends = playing.friends_in_mid_trick(new_browser, rng)
    records = {
        page: browser.open(f"/match/{page.split('/')[2]}/record.json").text
        for page in (sheet, player.url, finished_sheet, finished_table.url)
    }
    facts = {
        "cookies": browser.cookies,
        "sheet": sheet,
        "table": player.url,
        "cursor": player.table.attribute("data-cursor"),
        "links": [link.get_absolute_url() for link in Link.objects.filter(role="watch")],
        "verdicts": {page: verdict(read_record(text.encode())) for page, text in records.items()},
        "finished_sheet": finished_sheet,
        "finished_table": {"page": finished_table.url, **review_facts(finished_table.match_id)},
        "friends": friends_facts(friends),
        "regulars": regulars_facts(host := new_browser(), new_browser()),
        "over_days": over_days_facts(far := playing.friends_over_days(new_browser, rng)),
        "club_night": club_night_facts(organiser := new_browser(), new_browser),
        "push": push_facts(far[1].browser),
    }
    notebook = browser.open("/notebook/download/").text
    folder.mkdir()
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")
    (folder / "record.json").write_text(records[player.url], encoding="utf-8")
    (folder / "notebook.json").write_text(notebook, encoding="utf-8")
    for name, owner in (("groups", host), ("evening", organiser), ("stand-in", far[1].browser)):
        (folder / f"{name}.json").write_bytes(owner.open("/notebook/download/").content)
    keep_sheets(browser, finished_sheet, folder)
    with closing(sqlite3.connect(Path(data_dir) / "batak.sqlite3")) as database:
        # Small pages, as most tables hold next to nothing.
        database.execute("PRAGMA page_size=512")
        database.execute("VACUUM INTO ?", [str(folder / "batak.sqlite3")])


def keep_sheets(browser, page, folder):
    from django.conf import settings

    for language, _name in settings.LANGUAGES:
        browser.headers["Accept-Language"] = language
        for kind in ("csv", "xlsx"):
            file = browser.open(f"/match/{page.split('/')[2]}/sheet.{kind}")
            (folder / f"sheet-{language}.{kind}").write_bytes(file.content)


def regulars_facts(host, watcher):
    from matches.evenings.state import load_evening
    from matches.models import Evening, Group

    page, ended, running = playing.group_of_four(host)
    group, over = Group.objects.get(), Evening.objects.exclude(ended_at=None).get()
    watcher.submit(group.link_for("watch"))
    return {
        "page": page,
        "ended": ended,
        "running": running,
        "host": host.cookies,
        "watcher": watcher.cookies,
        "keepers_link": group.link_for("keep"),
        "evenings_link": over.link_for("watch"),
        "table": [[each.place, each.name, each.points] for each in load_evening(over).standings],
    }


def club_night_facts(organiser, new_browser):
    from matches.evenings.state import load_evening
    from matches.models import Evening

    page, sheet, guests = playing.evening_of_seven(organiser, new_browser)
    evening = Evening.objects.get(pk=page.split("/")[2])
    standings = load_evening(evening).standings
    return {
        "page": page,
        "penalised": sheet,
        "organiser": organiser.cookies,
        "guests": {name: guest.cookies for name, guest in guests.items()},
        "players_link": evening.link_for("keep"),
        "table": [[each.place, each.name, each.points] for each in standings if each.place],
    }


def over_days_facts(players):
    from matches.models import Deal

    first = Deal.objects.filter(match=players[0].match_id).exclude(trump="").earliest("position")
    return {
        **friends_facts(players),
        **review_facts(players[0].match_id),
        "stand_in": first.remark.stand_in,
    }


def push_facts(browser):
    """The address is no push service's, so no server that opens this database ever posts to it."""
    from matches.models import Access, VapidKey
    from matches.push.subscriptions import note_looking, subscribe
    from tests.push.service import Inbox

    seat = Access.objects.get(match=browser.location.split("/")[2], seat=1)
    digest = seat.notebook.devices.get().digest
    fields = Inbox("https://push.invalid").fields | {"language": "tr"}
    subscribe(digest, fields)
    note_looking(digest, seat.match_id)
    key = VapidKey.objects.get()
    return {"subscription": fields, "key": [key.private_key, key.public_key]}


def review_facts(match_id):
    from matches.models import Review

    reviews = Review.objects.filter(deal__match=match_id).order_by("deal__position")
    return {
        "pars": [review.par for review in reviews if review.par],
        "first_review": next(review.summary for review in reviews if review.par),
    }


def friends_facts(players):
    from matches.models import Match
    from matches.table.state import load_table

    deal = load_table(Match.objects.get(pk=players[0].match_id)).deal
    return {
        "page": players[0].url,
        "cookies": [player.browser.cookies for player in players],
        "hands": [" ".join(map(str, hand)) for hand in deal.hands],
        "trick": list(map(str, deal.trick.cards)),
        "turn": deal.turn,
        "legal": list(map(str, deal.legal_moves)),
        "moves": list(map(str, deal.moves)),
    }


if __name__ == "__main__":
    name = sys.argv[1] if sys.argv[1:] else __version__.rpartition(".")[0]
    folder = Path(__file__).parent / name
    if folder.exists():
        sys.exit(f"{name} is kept already, and never changes.")
    with TemporaryDirectory() as data_dir:
        os.environ |= {"BATAK_DATA_DIR": data_dir, "DATABASE_URL": ""}
        keep(data_dir, folder)
