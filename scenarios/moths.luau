-- A moth rests on the bark, and flies only to find a mate. Its shade is a gene, from 0 for white to 1 for black.

local stroll = require("./stroll")

return function(me: Me)
	local grey = math.round(245 - 210 * me.genes.shade)
	me:tint(string.format("#%02x%02x%02x", grey, grey, grey))

	if me.can_breed then
		local mate = me:nearest("kin", function(other: Seen)
			return other.is_adult
		end)
		if mate then
			me:move_after(mate):mate(mate)
		else
			stroll.on(me, 0.5)
		end
	elseif not me.is_adult then
		stroll.on(me, 0.2)
	end
end
