import json
import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the `terrarium` command."""

    def run(*words):
        line = [sys.executable, "-m", "terrarium", *map(str, words)]
        return subprocess.run(line, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def summary(command):
    return lambda *words: json.loads(command("run", *words, "--json").stdout)


@pytest.fixture
def pen(tmp_path):
    """Makes a scenario of five mice that run a script."""

    def make(mind, **more):
        (tmp_path / "mouse.luau").write_text(mind)
        mice = {"kind": "herbivore", "count": 5, "behaviour": "mouse.luau"}
        return {"world": {"width": 300, "height": 200}, "species": {"mouse": mice}, **more}

    return make
