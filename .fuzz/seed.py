#!/usr/bin/env python3
"""Fills .fuzz/corpus from the repository's scenarios, scripts, fixtures and examples.

Usage: .fuzz/seed.py TERRARIUM
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def add(target: str, data: str | bytes) -> None:
    data = data.encode() if isinstance(data, str) else data
    folder = ROOT / ".fuzz/corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / hashlib.sha1(data).hexdigest()).write_bytes(data)


def find(pattern: str) -> list[Path]:
    return sorted(path for top in ["scenarios", "examples", "tests/fixtures"] for path in (ROOT / top).rglob(pattern))


def saved_world(scenario: Path, ticks: int, folder: Path) -> str:
    """The middle line of a save, which holds the scenario as plain JSON, and its files."""
    save = folder / "seed.save"
    command = [sys.argv[1], "run", str(scenario), "--ticks", str(ticks), "--save", str(save)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return save.read_text().splitlines()[1]


def shrink(scenario: dict[str, Any]) -> None:
    """A small world runs quickly, and an early event falls within the few ticks that a target runs."""
    for species in scenario.get("species", {}).values():
        species["count"] = min(species.get("count", 0), 4)
    del scenario.get("organisms", [])[5:]
    for index, event in enumerate(scenario.get("events", [])):
        event["tick"] = 2 + 7 * index
    grids = list(scenario.get("fields", {}).values())
    if "ground" in scenario and "rows" not in scenario["ground"]:
        grids.append(scenario["ground"])
    for grid in grids if "world" in scenario else []:
        grid["cell"] = scenario["world"]["width"] / 20


def add_scenario(path: Path, folder: Path) -> None:
    world = json.loads(saved_world(path, 0, folder))
    scenario, files = world["scenario"], world["files"]
    shrink(scenario)
    add("scenarios", path.read_bytes())
    add("scenarios", json.dumps(scenario))
    add("links", json.dumps({"terrarium_link": 1, "scenario": scenario, "files": files}))
    for name, species in scenario.get("species", {}).items():
        own = {key: value for key, value in species.items() if key not in ("eats", "area")}
        add("creatures", json.dumps({"terrarium_creature": 1, "name": name, "species": own, "files": files}))
    for name, text in {**files, "seed.json": json.dumps(scenario)}.items():
        (folder / name).write_text(text)
    add("saves", saved_world(folder / "seed.json", 15, folder))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    # The targets are to be built with the versions that the program is.
    shutil.copy(ROOT / "Cargo.lock", ROOT / ".fuzz")
    with tempfile.TemporaryDirectory() as folder:
        for path in [*ROOT.glob("scenarios/*.json"), *find("scenario.json"), *find("v1.json")]:
            add_scenario(path, Path(folder))
    for path in find("*.save"):
        add("saves", path.read_bytes())
        add("saves", path.read_text().splitlines()[1])
    for path in find("*.creature.json"):
        add("creatures", path.read_bytes())
    for path in find("*link.txt"):
        add("links", path.read_text().strip())
    for path in find("*.csv"):
        for separator in ",;\t|":
            add("designs", "\n".join(path.read_text().splitlines()[:4]).replace(",", separator))
    for path in [*find("*.asc"), *find("*.csv"), *find("*.png"), *find("*.tif")]:
        add("data", path.read_bytes())
    for path in find("*.luau"):
        add("loops", path.read_bytes())
        # A short script is more likely to compile after a change.
        for head in re.findall(r"(?:for|while) .* do", path.read_text()):
            add("loops", f"{head} end\n")


main()
