# mypy: ignore-missing-imports, allow-subclassing-any, disable-error-code="import-not-found"
"""The Schelling case of the ABM framework comparison, written as Mesa's own example is.

Prints the seconds that set-up and all steps take, how many are unhappy, and an agent's mean neighbours of its group.
"""

import sys
import time

from mesa import Model
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid

AGENTS, SIDE, WANTED, STEPS = 8000, 100, 8, 20


class Resident(CellAgent):
    def __init__(self, model: Model, cell: Cell, group: int) -> None:
        super().__init__(model)
        self.cell = cell
        self.group = group

    def alike(self) -> int:
        return len([other for other in self.cell.get_neighborhood(radius=2).agents if other.group == self.group])

    def step(self) -> None:
        if self.alike() < WANTED:
            self.cell = self.model.grid.select_random_empty_cell()


class Town(Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.grid = OrthogonalMooreGrid((SIDE, SIDE), capacity=1, random=self.random)
        for index in range(AGENTS):
            Resident(self, self.grid.select_random_empty_cell(), index % 2)

    def step(self) -> None:
        self.agents.shuffle_do("step")


start = time.perf_counter()
model = Town(int(sys.argv[1]))
for _ in range(STEPS):
    model.step()
seconds = time.perf_counter() - start
alike = [resident.alike() for resident in model.agents]
print(seconds, sum(count < WANTED for count in alike), sum(alike) / AGENTS)
