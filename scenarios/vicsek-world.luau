-- The order is the length of the mean heading: 1 if all fly one way, and near 0 if each flies its own.

local function step(world: World)
	local birds, sum = world:organisms("bird"), point(0, 0)
	for _, bird in birds do
		sum += bird.heading
	end
	world:record("order", sum:length() / math.max(1, #birds))
end

return { step = step }
