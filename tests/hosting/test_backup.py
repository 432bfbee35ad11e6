import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PureWindowsPath
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from batak_site.benchmark.players import against_bots, next_move
from batak_site.benchmark.server import Server
from matches.management.database import sqlite_uri
from matches.models import Match
from tests.core.helpers import make_sheet

from .conftest import CHECKOUT

sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="backups are for SQLite")


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@pytest.fixture
def backup(client, transactional_db, tmp_path):
    make_sheet(client, "spades 9 4 3")
    return Path(call_command("backup", tmp_path / "one match.sqlite3"))


def progress(player):
    return [int(part) for part in player.table.attribute("data-cursor").split(".")]


@pytest.mark.slow
def test_a_backup_taken_in_mid_play_restores_over_a_ruined_database(batak, fresh_install):
    live = Path(fresh_install["BATAK_DATA_DIR"]) / "batak.sqlite3"
    with Server(environment=fresh_install, folder=CHECKOUT) as server, ThreadPoolExecutor() as pool:
        player, rng = against_bots(server.browser()), Random(0)
        before = progress(player)
        backing_up = pool.submit(batak, "backup")
        while not backing_up.done() and player.stage != "final":
            assert player.press(next_move([player], rng)[1]).status == 200
        after = progress(player)
    backup = Path(backing_up.result().stdout.strip())
    assert backup.stat().st_mode & 0o077 == 0

    for part in live.parent.glob("batak.sqlite3*"):
        part.write_bytes(b"ruined" * 1000)
    assert "backups/damaged-" in batak("restore", backup).stdout

    with Server(environment=fresh_install, folder=CHECKOUT) as server:
        player.browser.transport = server.browser().transport
        player.reload()
        assert before < progress(player) <= after
        if player.stage != "final":
            assert player.press(next_move([player], rng)[1]).status == 200


@sqlite_only
def test_a_restore_keeps_the_database_that_it_replaces(client, backup, capsys):
    make_sheet(client)
    call_command("restore", backup)
    assert Match.objects.get().deals_played == 1
    kept = capsys.readouterr().out.rpartition("kept as ")[2].rstrip(".\n")
    assert sql(kept, "SELECT count(*) FROM matches_match") == [(2,)]


@sqlite_only
def test_a_backup_never_overwrites_a_file(backup):
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", backup)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\share\batak #1.sqlite3", "file:////nas/share/batak%20%231.sqlite3"),
        (r"\\?\C:\100%.sqlite3", "file:////%3F/C:/100%25.sqlite3"),
        (r"C:\Işıl\batak.sqlite3", "file:///C:/I%C5%9F%C4%B1l/batak.sqlite3"),
    ],
)
def test_a_windows_path_becomes_an_address_without_a_host(path, uri):
    assert sqlite_uri(PureWindowsPath(path)) == uri


def test_sqlite_opens_the_address_of_a_share(tmp_path):
    # Elsewhere than on Windows, a path that begins with two slashes is a local one.
    share = PureWindowsPath(f"/{tmp_path}/on a share.sqlite3")
    with closing(sqlite3.connect(sqlite_uri(share), uri=True)) as database:
        database.execute("CREATE TABLE anything (at_all)")
    assert (tmp_path / share.name).exists()


@sqlite_only
def test_a_backup_may_have_any_name(client, transactional_db, tmp_path):
    make_sheet(client)
    target = tmp_path / "a?mode=ro" / "#1 %41 ş.sqlite3"
    call_command("backup", target)
    make_sheet(client)
    call_command("restore", target)
    assert (Match.objects.count(), list(target.parent.iterdir())) == (1, [target])


def with_a_blank_page(path):
    """A page that is in use: blanking a free one would do no damage."""
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'matches_seat'")
    [(size,)] = sql(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def from_the_future(path):
    sql(path, "INSERT INTO django_migrations VALUES (NULL, 'matches', '9999_later', '2099-01-01')")


@sqlite_only
@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (Path.unlink, "is not a backup of Batak"),
        (lambda path: path.write_text("Ayşe;Mehmet;Işıl"), "is not a backup of Batak"),
        (with_a_blank_page, "damaged"),
        (from_the_future, "newer version"),
    ],
)
def test_an_unusable_backup_is_refused_and_changes_nothing(client, backup, spoil, complaint):
    make_sheet(client)
    spoil(backup)
    with pytest.raises(CommandError, match=complaint):
        call_command("restore", backup)
    assert Match.objects.count() == 2


@pytest.mark.skipif(connection.vendor == "sqlite", reason="needs PostgreSQL")
@pytest.mark.django_db
def test_on_postgresql_the_host_is_pointed_to_pg_dump():
    with pytest.raises(CommandError, match="pg_dump"):
        call_command("backup")


@pytest.mark.slow
def test_an_upgrade_first_backs_up_the_old_database(batak, fresh_install):
    folder = Path(fresh_install["BATAK_DATA_DIR"])
    batak("migrate", "matches", "0001")
    assert not (folder / "backups").exists()
    applied = "SELECT app, name FROM django_migrations"
    old = sql(folder / "batak.sqlite3", applied)

    for _start in range(2):
        with Server(environment=fresh_install, folder=CHECKOUT):
            (backup,) = (folder / "backups").iterdir()
    assert sql(backup, applied) == old != sql(folder / "batak.sqlite3", applied)
