local GROWN = 10
local WAYS = { { -1, -1 }, { 0, -1 }, { 1, -1 }, { -1, 0 }, { 1, 0 }, { -1, 1 }, { 0, 1 }, { 1, 1 } }

local function graze(world: World, x: number, y: number): boolean
	local is_grown = world:sense("grass", x, y) == GROWN
	if is_grown then
		world:put("grass", x, y, 0)
	end
	return is_grown
end

local function hunt(world: World, x: number, y: number): boolean
	local sheep = world:near(x, y, 0, "sheep")[1]
	if sheep then
		world:remove(sheep, "killed")
	end
	return sheep ~= nil
end

local KINDS = {
	{ species = "sheep", count = 1000, gain = 5, breeds = 0.4, feed = graze },
	{ species = "wolf", count = 500, gain = 13, breeds = 0.2, feed = hunt },
}

local function setup(world: World)
	world:update("grass", function(): number
		return if math.random() < 0.5 then GROWN else math.random(GROWN) - 1
	end)
	for _, kind in KINDS do
		for _ = 1, kind.count do
			local memory = { energy = 2 * kind.gain * math.random() }
			world:spawn(kind.species, math.random(100) - 0.5, math.random(100) - 0.5, { memory = memory })
		end
	end
end

local function step(world: World)
	for _, kind in KINDS do
		for _, one in world:shuffled(kind.species) do
			local way, own = WAYS[math.random(8)], one.memory
			local x, y = one.x + way[1], one.y + way[2]
			world:move(one, x, y)
			own.energy += (if kind.feed(world, x, y) then kind.gain else 0) - 1
			if own.energy < 0 then
				world:remove(one, "starved")
			elseif math.random() < kind.breeds then
				own.energy /= 2
				world:spawn(kind.species, x, y, { memory = own })
			end
		end
	end
end

return { setup = setup, step = step }
