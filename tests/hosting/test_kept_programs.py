"""A program written against a released version's public names must still print what it did."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from .conftest import CHECKOUT

PROGRAMS = sorted(Path(__file__).parent.glob("kept/*/program.py"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.parent.name)
def test_a_kept_program_prints_what_it_printed_then(program, fresh_install):
    environment = {**os.environ, **fresh_install, "PYTHONPATH": str(CHECKOUT), "PYTHONUTF8": "1"}
    del environment["DJANGO_SETTINGS_MODULE"]
    done = subprocess.run(
        [sys.executable, program], env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    # Later versions may add lines, for new keys and members. The iterator holds the order.
    now = iter(done.stdout.splitlines())
    then = program.with_name("output.txt").read_text("utf-8").splitlines()
    assert then
    assert next((line for line in then if line not in now), None) is None


@pytest.mark.slow
@pytest.mark.exhaustive
def test_this_versions_files_can_be_kept(tmp_path):
    environment = {**os.environ, "PYTHONPATH": str(CHECKOUT)}
    del environment["DJANGO_SETTINGS_MODULE"]
    command = [sys.executable, "-m", "tests.hosting.kept.make", tmp_path / "kept"]
    subprocess.run(command, env=environment, check=True)
    for name in ("batak.sqlite3", "facts.json", "stand-in.json"):
        assert (tmp_path / "kept" / name).stat().st_size
