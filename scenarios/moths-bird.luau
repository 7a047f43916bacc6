-- The more a moth differs from the bark under it, the sooner a bird spots it.

local stroll = require("./stroll")

local function spot(me: Me): Seen?
	for _, moth in me:visible("moth", 4) do
		local contrast = math.abs(moth.genes.shade - (me:sense("soot", moth) or moth.genes.shade))
		if math.random() < me.params.eyesight * contrast then
			return moth
		end
	end
	return nil
end

return function(me: Me)
	local prey = me:find(me.pursued) or spot(me)
	if prey then
		me:move_after(prey):attack(prey)
	else
		stroll.on(me, 0.15)
	end
end
