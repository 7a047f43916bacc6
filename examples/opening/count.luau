-- The flow is timed from the 30th deer to the 270th, so that the first and the stragglers do not count.
local FIRST, LAST = 30, 270

local function setup(world: World)
	local half = world.params.width / 2
	world:paint_area("grass", point(580, 400 - half), point(620, 400 + half))
end

local function step(world: World)
	local across, own = 300, world.memory
	for _, deer in world:organisms("deer") do
		across -= if deer.x > 620 then 0 else 1
	end
	own.began = own.began or (across >= FIRST and world.tick or nil)
	if across >= LAST then
		world:record("flow", 100 * (LAST - FIRST) / (world.tick - own.began))
		world:stop()
	end
end

return { setup = setup, step = step }
