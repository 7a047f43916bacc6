-- Walks slowly, spares grazed plants, and runs only when it must.
local function think(me: Me)
	local threat = me:nearest("threat")
	if threat and threat.distance < 75 then
		me:flee(threat):defend()
	elseif me.can_breed and not me.refusal then
		me:breed()
	elseif me.energy < (if me.outcome == "ate" then 0.97 else 0.85) then
		local plant = me:nearest("food", function(food: Seen)
			return food.energy > (if food.id == me.pursued then 0.03 else 0.2)
		end)
		if plant then
			me:move_after(plant):eat(plant)
		else
			me:steer(me.heading:rotate(if me.movement == "under_way" then 0 else 6 * math.random()))
		end
		me:at_speed(0.9)
	end
end

return {
	diet = "herbivore",
	points = { speed = 55, sight = 30, bite = 15 },
	sprite = "deer",
	colour = "teal",
	think = think,
}
