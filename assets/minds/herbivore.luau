-- Called for each animal, each tick.
-- Type me: to see all that it can do.
return function(me: Me)
	local threat = me:nearest("threat")
	local plant = me:nearest("food", function(food: Seen)
		local is_begun = food.id == me.pursued
		return food.energy > (if is_begun then 0.02 else 0.15)
	end)
	if threat and threat.distance < 70 then
		me:flee(threat):say("Run!")
	elseif me.can_breed and not me.refusal then
		me:breed()
	elseif plant then
		me:move_after(plant):eat(plant):at_speed(1)
	elseif me.energy < 0.4 then
		local turn = point(math.random(-1, 1), math.random(-1, 1))
		me:steer(me.velocity + turn / 8):at_speed(1)
	end
end
