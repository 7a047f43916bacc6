-- No ant knows where the food is, or gives an order. Each knows only the way home.

local stroll = require("./stroll")

local FEELER = 12 -- units ahead at which it smells
local WIGGLE, SHARPEST_TURN = 0.25, 0.5 -- radians a tick
local FAINTEST = 0.3 -- the least scent that it notices

-- What it smells a little way off, `angle` radians clockwise from straight ahead.
local function smell(me: Me, way: Point, angle: number): number
	local feeler = me.position + way:rotate(angle) * FEELER
	return (me:sense("scent", feeler) or 0) + 20 * (me:sense("food", feeler) or 0)
end

-- Turns towards whichever side smells more. It follows a trail only outwards.
local function search(me: Me)
	local way = me.heading
	if me:sense("scent") > FAINTEST then
		local outwards = me.position - me.params.nest
		way = if way:dot(outwards) < 0 then outwards:unit() else way
	end
	local left, right = smell(me, way, -0.7), smell(me, way, 0.7)
	local lean = (right - left) / (left + right + FAINTEST) -- from -1 for all on the left, to 1 for all on the right
	stroll.on(me, WIGGLE, way:rotate(SHARPEST_TURN * lean))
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
