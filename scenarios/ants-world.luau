-- Lays out the food, measures what is left of each pile, and lays it out again when all has gone.

local CRUMBS = 10 -- in each cell of a pile

-- The cells of a round pile, counted from its middle one.
local PILE: { Point } = {}
for x = -3, 3 do
	for y = -3, 3 do
		if x * x + y * y <= 10 then
			table.insert(PILE, point(x, y))
		end
	end
end

local function lay_out(world: World)
	for _, centre in world.params.piles do
		for _, offset in PILE do
			world:put("food", centre + offset * world:cell_size("food"), CRUMBS)
		end
	end
end

local function step(world: World)
	local total, side = 0, world:cell_size("food")
	for name, centre in world.params.piles do
		local left = 0
		for _, offset in PILE do
			left += world:sense("food", centre + offset * side)
		end
		world:record(name, left)
		total += left
	end
	if total == 0 then
		lay_out(world)
	end
end

return { setup = lay_out, step = step }
