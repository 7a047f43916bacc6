-- No ant knows where the food is, or gives an order. Each knows only the way home.

local stroll = require("./stroll")

local FEELER = 12 -- units ahead at which it smells
local FAINTEST = 0.3 -- the least scent that it notices

local function smell(me: Me, way: Point): number
	local at = me.position + way * FEELER
	return (me:sense("scent", at) or 0) + 20 * (me:sense("food", at) or 0)
end

-- Turns towards whichever feeler smells more. It follows a trail only outwards.
local function search(me: Me)
	local way, outwards = stroll.heading(me), (me.position - me.params.nest):unit()
	local left, right = smell(me, stroll.turned(way, -0.7)), smell(me, stroll.turned(way, 0.7))
	if me:sense("scent") > FAINTEST and way:dot(outwards) < 0 then
		way = outwards
	end
	stroll.on(me, 0.25, stroll.turned(way, 0.5 * (right - left) / (left + right + FAINTEST)))
end

return function(me: Me)
	local memory, nest = me.memory, me.params.nest
	if me.taken > 0 then
		memory.load = me.taken
		me:tint("yellow")
	end

	if not memory.load then
		if me:sense("food") > 0 then
			me:take("food", 1)
		else
			search(me)
		end
	elseif me.position:distance(nest) > 12 then
		me:move_to(nest):deposit("scent", me.params.scent)
	else
		me:count("delivered", memory.load):tint(nil):steer(-me.velocity)
		memory.load = nil
	end
	me:record("carrying", memory.load ~= nil)
end
