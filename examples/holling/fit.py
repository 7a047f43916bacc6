"""Fits Holling's disc equation to a sweep's results, and draws both: python3 fit.py results.csv figure.svg"""

import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

runs: pd.DataFrame = pd.read_csv(sys.argv[1])
runs["rate"] = runs["forager.found"] / runs["tick"]
_, axes = plt.subplots(figsize=(7, 4), layout="constrained")
for handling, group in runs.groupby("params.handling"):
    rates: pd.Series = group.groupby("species.disc.count")["rate"].mean()
    # rate = a N / (1 + a h N) is a straight line once multiplied out: N / rate = 1 / a + h N.
    h, inverse_a = np.polyfit(rates.index, rates.index / rates, 1)
    print(f"handling {handling}: h = {h:.1f}, a = {1 / inverse_a:.6f}")
    discs: np.ndarray = np.linspace(0, rates.index.max(), 200)
    (curve,) = axes.plot(discs, discs / (inverse_a + h * discs), label=f"{handling} ticks")
    axes.plot(group["species.disc.count"], group["rate"], ".", color=curve.get_color(), alpha=0.5)
axes.set(xlabel="Discs on the table", ylabel="Discs found a tick")
axes.legend(title="Handling time")
plt.savefig(sys.argv[2])
