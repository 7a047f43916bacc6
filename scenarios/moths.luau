-- A moth flies when it is young or wants a mate, and otherwise rests on the bark.
-- Its shade is a gene, from 0 for white to 1 for black.

local stroll = require("./stroll")

return function(me: Me)
	local grey = math.round(245 - 210 * me.genes.shade)
	me:tint(string.format("#%02x%02x%02x", grey, grey, grey))

	if me.can_breed then
		local mate = me:nearest("kin", function(other: Seen)
			return other.is_adult and me:can_reach(other)
		end)
		if mate then
			me:mate(mate)
		end
	end
	if me.can_breed or not me.is_adult then
		stroll.on(me, 0.1)
	end
end
