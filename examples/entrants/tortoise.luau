-- A tournament entrant that never runs: it hides, and defends itself when found.
local function think(me: Me)
	if me.attacker then
		me:defend()
		return
	end
	local plant = me:nearest("food")
	if me.can_breed and not me.refusal then
		me:breed()
	elseif plant and plant.energy > 0.03 then
		me:move_after(plant):eat(plant)
	else
		me:steer(me.velocity.x + math.random() - 0.5, me.velocity.y + math.random() - 0.5)
	end
end

return { diet = "herbivore", points = { camouflage = 50, health = 50 }, think = think }
