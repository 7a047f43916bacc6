-- No duck knows the rates, or counts. Now and then one glances at another, and may follow it if it is doing better.
-- That is enough for Fretwell and Lucas's ideal free distribution.

local stroll = require("./stroll")

local PATCH = 70 -- units round a thrower within which it feeds
local APPETITE = 100 -- more than is ever there, so all who ask get equal shares
local GLANCE = 0.01 -- the chance of a glance, each tick
local WHIM = 0.0001 -- the chance of changing places for no reason

return function(me: Me)
	local own = me.memory
	own.place = own.place or (if math.random() < 0.5 then "west" else "east")
	local centre = me.params.places[own.place]
	me:record("west", own.place == "west")

	if me.position:distance(centre) > PATCH then
		me:move_to(centre):show("intake", nil)
		return
	end
	local inwards = me.position:distance(centre) > 0.8 * PATCH
	stroll.on(me, 0.2, if inwards then (me.heading + (centre - me.position):unit() * 0.2):unit() else nil)
	me:at_speed(0.6):take("bread", APPETITE)
	if me.outcome == "none" then
		return -- it has only just arrived, so it has taken nothing yet
	end
	me:show("intake", me.taken):show("place", own.place)

	if math.random() < GLANCE then
		local ducks = me:visible("kin")
		local other = if #ducks > 0 then random.choice(ducks).shown else {}
		if other.intake and math.random() * other.intake > me.taken then
			own.place = other.place
		end
	elseif math.random() < WHIM then
		own.place = if own.place == "west" then "east" else "west"
	end
end
