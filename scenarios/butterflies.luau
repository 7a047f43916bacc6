-- Hilltopping, after Pe'er, Saltz and Frank (2005), as Railsback and Grimm teach it. A cell is one unit wide.

local function release(world: World)
	world:update("visits", function()
		return 0
	end)
	for _, butterfly in world:organisms() do
		world:move(butterfly, world.params.start)
	end
	world.memory = { released = world.tick, visited = 0 }
end

local function height(world: World, at: Place): number
	return world:cell("height", at.x // 1, at.y // 1)
end

-- The centres of the cells round a place, in random order so that ties favour no direction.
local function neighbours(world: World, at: Place): { Point }
	local found, size = {}, world.world_size
	for across = -1, 1 do
		for down = -1, 1 do
			local x, y = at.x + across, at.y + down
			if (across ~= 0 or down ~= 0) and x > 0 and y > 0 and x < size.x and y < size.y then
				table.insert(found, point(x, y))
			end
		end
	end
	return random.shuffle(found)
end

-- Takes one step, and says whether it did. A butterfly on a hilltop stays there.
local function fly(world: World, butterfly: Organism): boolean
	local choices, highest = neighbours(world, butterfly), nil
	for _, choice in choices do
		if height(world, choice) > height(world, highest or butterfly) then
			highest = choice
		end
	end
	if not highest then
		return false
	end
	local to = if math.random() < world.params.q then highest else random.choice(choices)
	world:move(butterfly, to)
	world.memory.visited += if world:sense("visits", to) == 0 then 1 else 0
	world:deposit("visits", to, 1)
	return true
end

local function step(world: World)
	if world.tick > world.memory.released + world.params.flight then
		release(world)
	end
	local all, arrived, distance = world:shuffled(), 0, 0
	for _, butterfly in all do
		arrived += if fly(world, butterfly) then 0 else 1
		distance += butterfly.position:distance(world.params.start)
	end
	if distance > 0 then
		-- The area that they have used, over how far they have come on average.
		world:record("width", world.memory.visited / (distance / #all))
		world:record("arrived", arrived / #all)
	end
end

return { setup = release, step = step }
