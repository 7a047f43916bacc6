"""Finds which of a scenario's numbers matter most to its rabbits, by Sobol's method, with the runs spread over Dask.

It needs `pip install SALib "dask[distributed]"`. With no --scheduler it starts a cluster on this machine.
"""

import argparse

import numpy as np
from dask.distributed import Client
from SALib.analyze import sobol as analysis
from SALib.sample import sobol as sampling

import terrarium

BOUNDS = {
    "rules.sunlight": [0.3, 1.5],
    "species.fox.speed": [2.0, 3.5],
    "species.rabbit.sight": [40, 120],
    # This one is never set, so its indices should be 0.
    "dummy": [0, 1],
}
TICKS = 1000


def rabbits(values: list[float], seed: int) -> int:
    """A worker runs this, and needs nothing but the package."""
    sim = terrarium.Simulation("meadow", seed=seed, set=dict(zip(BOUNDS, values[:-1])))
    sim.step(TICKS)
    return len(sim.organisms("rabbit")["id"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=128, help="a power of two; each takes 6 runs")
    parser.add_argument("--scheduler", help="the address of a Dask cluster")
    options = parser.parse_args()

    problem = {"num_vars": len(BOUNDS), "names": list(BOUNDS), "bounds": list(BOUNDS.values())}
    rows = sampling.sample(problem, options.samples, calc_second_order=False, seed=1).tolist()
    # The runs that Sobol's method compares share a seed, so that they differ in nothing else.
    seeds = [index // (len(BOUNDS) + 2) for index in range(len(rows))]
    with Client(options.scheduler) if options.scheduler else Client(dashboard_address=None) as cluster:
        # The cluster already gives each core a run.
        cluster.run(terrarium.set_threads, 1)
        results = cluster.gather(cluster.map(rabbits, rows, seeds))

    indices = analysis.analyze(problem, np.array(results, float), calc_second_order=False, seed=1)
    print(f"{'':22} first  total")
    for name, first, total, margin in zip(BOUNDS, indices["S1"], indices["ST"], indices["ST_conf"]):
        print(f"{name:22} {first:5.2f} {total:6.3f} +/- {margin:.3f}")


if __name__ == "__main__":
    main()
