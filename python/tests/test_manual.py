"""The manual's code and the examples run."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import terrarium

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "python" / "examples"


def test_the_manuals_code_runs():
    for page in ("docs/python.md", "README.md"):
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
        assert blocks
        exec("".join(blocks), {})  # noqa: S102


def test_the_evolution_strategy_triples_a_rabbits_food():
    assert runpy.run_path(str(EXAMPLES / "evolution_strategy.py"))["main"]() >= 3
    assert terrarium.Simulation().release("trained.creature.json") == "trained"


def test_the_sobol_analysis_runs_on_a_local_cluster_and_finds_no_effect_where_there_is_none():
    printed = subprocess.check_output([sys.executable, EXAMPLES / "sobol.py", "--samples", "8"], text=True)
    totals = {name: float(total) for name, total in re.findall(r"^(\S+) +\S+ +(\S+) \+/-", printed, re.MULTILINE)}
    assert len(totals) == 4
    assert totals.pop("dummy") == 0
    assert min(totals.values()) > 0
