-- Referees Maynard Smith and Price's game, and keeps the flock at its size.

local CONTESTS = 8 -- each tick

local function contest(world: World, one: Organism, other: Organism)
	local value, cost = world.params.value, world.params.cost
	if one.species ~= other.species then
		world:feed(if one.species == "hawk" then one else other, value)
	elseif one.species == "dove" then
		world:feed(one, value / 2)
		world:feed(other, value / 2)
	else
		-- `one` was picked by chance, so it may as well be the winner.
		world:feed(one, value)
		world:feed(other, -cost)
	end
end

local function step(world: World)
	-- A stranger flies in if either kind has died out.
	for _, kind in { "hawk", "dove" } do
		if world:population(kind) == 0 then
			world:spawn(kind, world.world_size / 2)
		end
	end

	local birds = world:organisms()
	for _ = 1, CONTESTS do
		local one = random.choice(birds)
		local other = world:near(one, one.sight)[1]
		if other then
			contest(world, one, other)
		end
	end
	for _ = 1, #birds - world.params.flock do
		world:remove(random.choice(birds), "crowded out")
	end

	local hawks = world:population("hawk")
	world:record("hawks", hawks / (hawks + world:population("dove")))
	world:record("predicted", math.min(1, world.params.value / world.params.cost))
end

return { step = step }
