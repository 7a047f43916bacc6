-- Resnick's termites. A pile that loses its last chip never comes back, so piles become fewer and larger.

local stroll = require("./stroll")

local LEAVING = 12 -- ticks for which it walks on, after taking or dropping a chip

return function(me: Me)
	local own, on_a_chip = me.memory, me:sense("chips") > 0
	if me.taken > 0 then
		own.load, own.busy_until = me.taken, me.tick + LEAVING
		me:tint("orange")
	end
	me:record("load", own.load or 0)
	stroll.on(me, me.params.wiggle)

	if me.tick < (own.busy_until or 0) then
		return
	elseif not own.load then
		me:take("chips", 1)
	elseif on_a_chip then
		own.has_found_pile = true
	elseif own.has_found_pile then
		me:deposit("chips", own.load):tint(nil)
		me.memory = { busy_until = me.tick + LEAVING }
	end
end
