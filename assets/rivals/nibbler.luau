-- Runs from danger, and eats whatever is nearest.
local function think(me: Me)
	local threat = me:nearest("threat")
	if threat and threat.distance < 70 then
		me:flee(threat)
		return
	end
	local plant = me:nearest("food", function(food: Seen)
		return food.energy > (if food.id == me.pursued then 0.03 else 0.3)
	end)
	if plant then
		me:move_after(plant):eat(plant)
	else
		me:steer(me.velocity.x + math.random() - 0.5, me.velocity.y + math.random() - 0.5)
	end
	me:at_speed(1.6)
	if me.can_breed and not me.refusal then
		me:breed()
	end
end

return { diet = "herbivore", points = { speed = 60, sight = 30, bite = 10 }, sprite = "mouse", colour = "yellow", think = think }
