-- Hunts when it is hungry, and strolls when it is not.
local function think(me: Me)
	local food = me:nearest("food", function(food: Seen)
		return if food.is_animal then me.energy < 0.7 else me.energy < 0.95 and food.energy > 0.05
	end)
	if food and food.is_animal then
		me:move_after(food):attack(food)
	elseif food then
		me:move_after(food):eat(food)
	else
		me:steer(me.velocity.x + math.random() - 0.5, me.velocity.y + math.random() - 0.5):at_speed(0.8)
	end
	if me.can_breed and not me.refusal then
		me:breed()
	end
end

return {
	diet = "carnivore",
	points = { speed = 45, sight = 20, strength = 25, bite = 10 },
	sprite = "wolf",
	colour = "blue",
	think = think,
}
