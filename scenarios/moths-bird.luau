-- Of the moths nearby, a bird notices the one that differs most from the bark under it, and the more it differs the sooner.

local stroll = require("./stroll")

local NOTICED = 10 -- it looks over only the nearest few

local function spot(me: Me): Seen?
	local plainest: Seen? = nil
	local most = 0
	for _, moth in me:visible("moth", NOTICED) do
		local contrast = math.abs(moth.genes.shade - (me:sense("soot", moth) or moth.genes.shade))
		if contrast > most then
			plainest, most = moth, contrast
		end
	end
	return if math.random() < me.params.eyesight * most then plainest else nil
end

return function(me: Me)
	local prey = me:find(me.pursued) or spot(me)
	if prey then
		me:move_after(prey):attack(prey)
	else
		stroll.on(me, 0.15)
	end
end
