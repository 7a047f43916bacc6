-- Ambles to the nearest plant, and never looks for danger.
local function think(me: Me)
	local plant = me:nearest("food", function(food: Seen)
		return food.energy > 0.05
	end)
	if me.can_breed and not me.refusal then
		me:breed()
	elseif plant then
		me:move_after(plant):eat(plant)
	else
		me:steer(me.heading:rotate(math.random() - 0.5))
	end
end

return { diet = "herbivore", points = { speed = 10, health = 40 }, sprite = "sheep", colour = "pink", think = think }
