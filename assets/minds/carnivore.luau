-- Called for each animal, each tick. Type me: to see all that it can do.
return function(me: Me)
	local prey = me:nearest("food", function(food: Seen)
		return if food.is_animal then me.energy < 0.7 and food.distance < 80 else me.energy < 0.95
	end)
	if prey and prey.is_animal then
		me:move_after(prey):attack(prey):say("Dinner!")
	elseif prey then
		me:move_after(prey):eat(prey)
	elseif me.can_breed and not me.refusal and not me:nearest("kin") then
		me:breed()
	else
		me:steer(me.velocity + point(math.random() - 0.5, math.random() - 0.5) / 2):at_speed(1)
	end
end
