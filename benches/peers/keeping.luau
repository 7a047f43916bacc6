-- A rabbit that may keep its intents, if its params allow.

return function(me: Me)
	local fox = me:nearest("threat")
	if fox then
		me:flee(fox)
		return
	elseif me.can_breed and not me.refusal then
		me:breed()
		return
	end
	local appetite = if me.pursued then 0.97 else 0.8
	local plant = me.energy < appetite
		and me:nearest("food", function(food: Seen): boolean
			return food.energy > (if food.id == me.pursued then 0.03 else 0.3)
		end)
	if plant then
		me:move_after(plant):eat(plant):at_speed(1.2)
	else
		me:steer(me.velocity + point(math.random() - 0.5, math.random() - 0.5) / 4):at_speed(0.8)
	end
	me:keep(me.params.ticks, "threat")
end
