-- Called for each animal, each tick. Type me: to see all that it can do.
return function(me: Me)
	local threat = me:nearest("threat")
	local plant = me:nearest("food", function(food: Seen)
		return food.energy > (if food.id == me.pursued then 0.05 else 0.3)
	end)
	if threat and threat.distance < 50 then
		me:flee(threat):say("Run!")
	elseif me.can_breed and not me.refusal then
		me:breed()
	elseif plant then
		me:move_after(plant):at_speed(1.2):eat(plant)
	else
		me:steer(me.velocity + point(math.random() - 0.5, math.random() - 0.5) / 2):at_speed(1.2)
	end
end
