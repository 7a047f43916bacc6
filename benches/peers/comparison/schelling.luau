local function empty_cell(world: World): (number, number)
	while true do
		local x, y = math.random(100) - 0.5, math.random(100) - 0.5
		if world:count_within(x, y, x, y) == 0 then
			return x, y
		end
	end
end

local function setup(world: World)
	for index = 1, 8000 do
		world:spawn(if index % 2 == 0 then "blue" else "red", empty_cell(world))
	end
end

local function step(world: World)
	for _, one in world:shuffled() do
		local x, y = one.x, one.y
		if world:count_within(x - 2, y - 2, x + 2, y + 2, one.species) - 1 < 8 then
			world:move(one, empty_cell(world))
		end
	end
end

return { setup = setup, step = step }
