-- Throws the bread. Each place is one cell of the field, which the ducks in it share.

local function step(world: World)
	local params = world.params
	for name, place in params.places do
		world:deposit("bread", place, params[name])
		world:draw_text(place - point(0, 100), string.format("%g a tick", params[name]))
	end
	if params.west + params.east > 0 then
		world:record("predicted", params.west / (params.west + params.east))
	end
end

return { step = step }
