# mypy: ignore-missing-imports, allow-subclassing-any, disable-error-code="import-not-found"
"""Conway's Life on a torus of 200 by 200, with an agent for each cell as in Mesa's own example.

Prints the seconds that a generation takes, and how many cells are alive at the end.
"""

import sys
import time

from mesa import Model
from mesa.discrete_space import Cell, FixedAgent, OrthogonalMooreGrid

GENERATIONS = 20


class Square(FixedAgent):
    def __init__(self, model: Model, cell: Cell) -> None:
        super().__init__(model)
        self.cell = cell
        self.alive: bool = self.random.random() < 0.35
        self.will_live: bool = False

    def decide(self) -> None:
        around = sum(other.alive for other in self.cell.neighborhood.agents)
        self.will_live = around == 3 or (self.alive and around == 2)

    def advance(self) -> None:
        self.alive = self.will_live


class Life(Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.grid = OrthogonalMooreGrid((200, 200), capacity=1, torus=True, random=self.random)
        for cell in self.grid.all_cells:
            Square(self, cell)

    def step(self) -> None:
        self.agents.do("decide")
        self.agents.do("advance")


model = Life(int(sys.argv[1]))
# Mesa caches each cell's neighbourhood on first use, which is left out of the time.
model.agents.do("decide")
start = time.perf_counter()
for _ in range(GENERATIONS):
    model.step()
print((time.perf_counter() - start) / GENERATIONS, sum(square.alive for square in model.agents))
