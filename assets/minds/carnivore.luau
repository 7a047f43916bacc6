-- Called for each animal, each tick.
-- Type me: to see all that it can do.
return function(me: Me)
	local prey = me:nearest("food", function(food: Seen)
		local is_hunted = me.energy < 0.7 and food.distance < 80
		return is_hunted or food.is_carcass and me.energy < 0.95
	end)
	if me:nearest("kin") then
		me.memory.met = me.tick
	end
	local is_alone = me.tick - (me.memory.met or 0) > 300
	if prey and prey.is_animal then
		me:move_after(prey):attack(prey):say("Dinner!")
	elseif prey then
		me:move_after(prey):eat(prey)
	elseif me.can_breed and is_alone and not me.refusal then
		me:breed()
	else
		local turn = point(math.random(-1, 1), math.random(-1, 1))
		me:steer(me.velocity + turn / 5):at_speed(1)
	end
end
