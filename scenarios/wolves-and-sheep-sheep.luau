-- A sheep grazes as it walks, and breeds when it is fat.

local stroll = require("./stroll")

return function(me: Me)
	stroll.on(me, 0.25)
	if me.can_breed then
		me:breed()
	else
		me:graze("grass")
	end
end
