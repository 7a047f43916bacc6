# mypy: ignore-missing-imports, allow-subclassing-any, disable-error-code="import-not-found"
"""The wolves and sheep of the ABM framework comparison, written as Mesa's own example is.

Prints the seconds that set-up and all steps take, and the mean numbers of sheep and of wolves over the steps.
"""

import sys
import time

from mesa import Model
from mesa.discrete_space import Cell, CellAgent, FixedAgent, OrthogonalMooreGrid
from mesa.experimental.devs import ABMSimulator

SIDE, REGROWTH, STEPS = 100, 10, 100


class Grass(FixedAgent):
    def __init__(self, model: Model, cell: Cell) -> None:
        super().__init__(model)
        self.cell = cell
        self.is_grown = True
        if self.random.random() < 0.5:
            self.cut(self.random.randint(1, REGROWTH))

    def cut(self, steps: int) -> None:
        self.is_grown = False
        # The event follows the animals' turns, so it must be in the step before the grass can be eaten.
        self.model.simulator.schedule_event_relative(setattr, steps - 1, function_args=[self, "is_grown", True])


class Animal(CellAgent):
    GAIN: float
    BREEDS: float

    def __init__(self, model: Model, cell: Cell, energy: float) -> None:
        super().__init__(model)
        self.cell = cell
        self.energy = energy

    def feed(self) -> bool:
        raise NotImplementedError

    def step(self) -> None:
        self.cell = self.cell.neighborhood.select_random_cell()
        self.energy += (self.GAIN if self.feed() else 0) - 1
        if self.energy < 0:
            self.remove()
        elif self.random.random() < self.BREEDS:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy)


class Sheep(Animal):
    GAIN, BREEDS = 5, 0.4

    def feed(self) -> bool:
        grass = next(other for other in self.cell.agents if isinstance(other, Grass))
        if not grass.is_grown:
            return False
        grass.cut(REGROWTH)
        return True


class Wolf(Animal):
    GAIN, BREEDS = 13, 0.2

    def feed(self) -> bool:
        sheep = [other for other in self.cell.agents if isinstance(other, Sheep)]
        if sheep:
            self.random.choice(sheep).remove()
        return bool(sheep)


class Pasture(Model):
    def __init__(self, seed: int, simulator: ABMSimulator) -> None:
        super().__init__(seed=seed)
        self.simulator = simulator
        simulator.setup(self)
        self.grid = OrthogonalMooreGrid((SIDE, SIDE), torus=True, random=self.random)
        for cell in self.grid.all_cells:
            Grass(self, cell)
        for species, count in [(Sheep, 1000), (Wolf, 500)]:
            for _ in range(count):
                species(self, self.grid.all_cells.select_random_cell(), 2 * species.GAIN * self.random.random())
        self.totals = [0, 0]

    def step(self) -> None:
        for species in [Sheep, Wolf]:
            self.agents_by_type[species].shuffle_do("step")
        for index, species in enumerate([Sheep, Wolf]):
            self.totals[index] += len(self.agents_by_type[species])


start = time.perf_counter()
simulator = ABMSimulator()
model = Pasture(int(sys.argv[1]), simulator)
simulator.run_for(STEPS)
print(time.perf_counter() - start, *(total / STEPS for total in model.totals))
