-- Epstein and Axtell's Sugarscape, with their rules for growing back, moving and replacing the dead.

local PEAKS = { point(35, 15), point(15, 35) }
local WAYS = { point(1, 0), point(0, 1), point(-1, 0), point(0, -1) }

local function capacity(column: number, row: number): number
	local distance = math.min(PEAKS[1]:distance(column, row), PEAKS[2]:distance(column, row))
	return math.max(0, 4 - distance // 5)
end

local function is_free(world: World, cell: Point): boolean
	return #world:near(cell, 0.1) == 0
end

local function new_life(world: World): { wealth: number, dies_at: number }
	return { wealth = math.random(5, 25), dies_at = world.tick + world.params.lifespan * (0.75 + 0.5 * math.random()) }
end

-- It goes to the free cell with the most sugar in the four directions, and of equal ones to the nearest.
local function forage(world: World, person: Organism)
	if not person.memory.wealth then -- it was placed by hand
		person.memory = new_life(world)
	end
	local genes, own, here = person.genes, person.memory, point(person.x // 1 + 0.5, person.y // 1 + 0.5)
	local best, most, ways = here, world:sense("sugar", here), random.shuffle(table.clone(WAYS))
	for distance = 1, genes.vision do
		for _, way in ways do
			local cell = here + way * distance
			if world:sense("sugar", cell) > most and is_free(world, cell) then
				best, most = cell, world:sense("sugar", cell)
			end
		end
	end
	world:move(person, best)
	world:put("sugar", best, 0)
	own.wealth += most - genes.appetite
	world:tint(person, if own.wealth < 25 then "blue" elseif own.wealth < 75 then "purple" else "red")
	if own.wealth <= 0 or world.tick >= own.dies_at then
		world:remove(person, if own.wealth <= 0 then "starved" else "old_age")
	end
end

local function replace_the_dead(world: World)
	local size = world.world_size
	for _ = 1, 4 * size.x * size.y do -- there may be no free cell left
		if world:population("person") >= world.params.people then
			return
		end
		local cell = point(math.random(size.x) - 0.5, math.random(size.y) - 0.5)
		if is_free(world, cell) then
			world:spawn("person", cell, { memory = new_life(world) })
		end
	end
end

-- The Gini coefficient is 0 if all are equally rich, and near 1 if one has everything.
local function measure(world: World)
	local wealths, total, ranked = {}, 0, 0
	for index, person in world:organisms("person") do
		wealths[index] = person.memory.wealth or 0
	end
	table.sort(wealths)
	for rank, wealth in wealths do
		total, ranked = total + wealth, ranked + (2 * rank - #wealths - 1) * wealth
	end
	if total > 0 then
		world:record("gini", ranked / (#wealths * total))
		world:record("poorest", wealths[1])
		world:record("median", wealths[(#wealths + 1) // 2])
		world:record("richest", wealths[#wealths])
	end
end

local function grow(world: World, amount: number)
	world:update("sugar", function(sugar: number, _: number, column: number, row: number): number
		return math.min(sugar + amount, capacity(column, row))
	end)
end

return {
	setup = function(world: World)
		grow(world, math.huge)
		replace_the_dead(world)
		measure(world)
	end,
	step = function(world: World)
		for _, person in world:shuffled("person") do
			forage(world, person)
		end
		grow(world, world.params.regrowth)
		replace_the_dead(world)
		measure(world)
	end,
}
