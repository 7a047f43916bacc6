-- Called for each mouse, each tick. Save this file while the window is open, and they change their ways.
return function(me: Me)
	local fox = me:nearest("threat")
	local plant = me:nearest("food", function(food: Seen)
		return food.energy > 0.1
	end)
	if fox and fox.distance < (me.params.wary or 70) then
		me:flee(fox):say("a fox!")
	elseif me.can_breed and not me.refusal then
		me:breed()
	elseif plant then
		me:move_after(plant):eat(plant)
	else
		me:steer(me.velocity.x + math.random() - 0.5, me.velocity.y + math.random() - 0.5)
	end
end
