-- A bird flies about, shows whom it is nearest to, and breeds when it has won enough.

local stroll = require("./stroll")

return function(me: Me)
	local nearest = me:nearest("animal")
	me:show("rival", nearest and nearest.id)
	stroll.on(me, 0.1)
	if me.can_breed then
		me:breed()
	end
end
