-- The chimneys smoke for one era, and are still for the next. The moths share a fixed flow of nectar.

local SMOKE = 0.0009 -- soot a tick. With the field's decay, the bark tends to 0.9.
local CLEAN = 0.0001

local function step(world: World)
	local era = world.params.era
	if world.tick % era == 1 then
		local is_smoky = world.tick % (2 * era) < era
		world:set("fields.soot.growth", if is_smoky then SMOKE else CLEAN)
	end
	world:record("darkness", world:sense("soot", world.world_size / 2))

	if world.tick % 10 == 0 then
		local moths = world:organisms("moth")
		for _, moth in moths do
			world:feed(moth, 10 * world.params.nectar / #moths)
		end
	end
end

return { step = step }
