-- Every tick it smells with two feelers, turns, lays scent and records.

local stroll = require("../../scenarios/stroll")

return function(me: Me)
	local way = stroll.heading(me)
	local left = me:sense("scent", me.position + stroll.turned(way, -0.7) * 12) or 0
	local right = me:sense("scent", me.position + stroll.turned(way, 0.7) * 12) or 0
	stroll.on(me, 0.25, stroll.turned(way, 0.5 * (right - left) / (left + right + 0.05)))
	me:deposit("scent", 1):record("smelt", left + right)
end
