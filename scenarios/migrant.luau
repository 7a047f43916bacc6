-- The built-in `migrant`, decision for decision: takes the trails to the next of params.stops each season, and grazes there.

local graze = require("./grazer")

return function(me: Me)
	local stops: { string } = me.params.stops or error("a migrant needs params.stops, a list of trail nodes")
	local turn, memory = me.tick // math.floor(tonumber(me.params.season) or 1000), me.memory
	local stop = stops[turn % #stops + 1]
	if memory.set_out == turn and me.movement == "arrived" then
		memory.arrived = turn
	end
	memory.set_out = turn
	if memory.arrived ~= turn or me.trails:position(stop):distance(me) > me.sight then
		memory.arrived = nil
		me:follow_trails(stop)
	else
		graze(me)
	end
end
