-- Ends the run when no one is sick.

local function step(world: World)
	for _, person in world:organisms("person") do
		if person.shown.state == "sick" then
			return
		end
	end
	world:stop()
end

return { step = step }
