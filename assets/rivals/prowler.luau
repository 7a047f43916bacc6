-- Runs at the nearest meal, hungry or not.
local function think(me: Me)
	local food = me:nearest("food")
	if me.can_breed and not me.refusal then
		me:breed()
	elseif food and food.is_animal then
		me:move_after(food):attack(food)
	elseif food then
		me:move_after(food):eat(food)
	else
		me:steer(me.heading:rotate(math.random() - 0.5))
	end
end

return { diet = "carnivore", points = { speed = 25, health = 40 }, sprite = "spider", colour = "brown", think = think }
