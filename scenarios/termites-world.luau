-- Scatters the chips, and counts the piles: chips that touch, even by a corner, are one pile.

local CELL = 10 -- as in the scenario

local function each_cell(world: World, visit: (x: number, y: number) -> ())
	for x = CELL / 2, world.world_size.x, CELL do
		for y = CELL / 2, world.world_size.y, CELL do
			visit(x, y)
		end
	end
end

local function count_piles(world: World): number
	local piles = 0
	local seen: { [number]: boolean } = {}
	-- Marks the whole of the pile at this place, and says whether it was new.
	local function mark(x: number, y: number): boolean
		local key = x * 1e6 + y
		if seen[key] or world:sense("chips", x, y) == 0 then
			return false
		end
		seen[key] = true
		for across = -CELL, CELL, CELL do
			for down = -CELL, CELL, CELL do
				mark(x + across, y + down)
			end
		end
		return true
	end
	each_cell(world, function(x: number, y: number)
		piles += if mark(x, y) then 1 else 0
	end)
	return piles
end

local function setup(world: World)
	each_cell(world, function(x: number, y: number)
		if math.random() < world.params.cover then
			world:deposit("chips", point(x, y), 1)
		end
	end)
end

local function step(world: World)
	if world.tick % 20 == 1 then
		world.memory.piles = count_piles(world)
	end
	world:record("piles", world.memory.piles)
end

return { setup = setup, step = step }
