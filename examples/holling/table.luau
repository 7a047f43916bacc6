-- Each disc that is found is put back somewhere else, so that their density stays the same.
local function step(world: World)
	for _, forager in world:organisms("forager") do
		local disc = forager.shown.holding and world:find(forager.shown.holding)
		if disc then
			world:remove(disc, "found")
			local size = world.world_size
			repeat
				local placed = world:spawn("disc", point(math.random() * size.x, math.random() * size.y))
			until placed
		end
	end
end

return { step = step }
