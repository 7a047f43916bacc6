-- Each season it walks to the other pasture, and strolls there. The fanning out and the queueing are the engine's.

local stroll = require("./stroll")

local SPREAD = 95 -- how widely the herd scatters over a pasture
local RIVER = 700

return function(me: Me)
	local own, season = me.memory, me.tick // me.params.season
	if own.season ~= season then
		local pasture = me.params.pastures[season % 2 + 1]
		own.season, own.place = season, point(random.normal(pasture.x, SPREAD), random.normal(pasture.y, SPREAD))
	end
	if own.place and me.position:distance(own.place) < 40 then
		own.place = nil
	end
	if own.place then
		me:move_to(own.place)
	elseif (me.tick + 37 * me.id) % 150 < 50 then
		stroll.on(me, 0.1)
		me:at_speed(0.4)
	end
	me:record("wading", me.ground == "shallows"):record("east", me.x > RIVER)
end
