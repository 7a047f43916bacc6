-- The world's own script. It sees everyone, and can change anything.
-- Type world: to see all that it can do.

-- Called once as the world starts, so it takes a restart to run.
local function setup(world: World)
	print("The world begins with", #world:organisms(), "organisms")
end

-- Called at the end of every tick.
local function step(world: World)
	if world.tick % 300 == 0 then
		print("There are now", #world:organisms(), "organisms")
	end
end

return { setup = setup, step = step }
