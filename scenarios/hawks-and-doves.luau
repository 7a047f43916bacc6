-- A bird flies about, and breeds when it has won enough.

local stroll = require("./stroll")

return function(me: Me)
	stroll.on(me, 0.1)
	if me.can_breed then
		me:breed()
	end
end
