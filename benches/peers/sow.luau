-- Half of the grass starts grown, and the rest at any stage.

return {
	setup = function(world: World)
		for _, cell in world:cells("grass") do
			world:put("grass", cell, if math.random() < 0.5 then 30 else 30 - math.random(0, 29))
		end
	end,
}
