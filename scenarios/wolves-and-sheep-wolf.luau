-- A wolf kills and eats the sheep that it comes across, and breeds when it is fat.

local stroll = require("./stroll")

return function(me: Me)
	local food = me:nearest("food")
	if me.can_breed then
		me:breed()
	elseif not food then
		stroll.on(me, 0.15)
	elseif food.is_carcass then
		me:move_after(food):eat(food)
	else
		me:move_after(food):attack(food)
	end
end
