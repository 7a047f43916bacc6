-- A grazer too big to run: it stands its ground and strikes back.

return function(me: Me)
	local wolf = me:find(me.attacker)
	local plant = me.energy < 0.9 and me:nearest("food", function(plant: Seen)
		return plant.energy > (if plant.id == me.pursued and me.movement ~= "stuck" then 0.03 else 0.3)
	end)
	if wolf and me:can_reach(wolf) then
		me:attack(wolf):say("stand and fight")
	elseif me.can_breed and not me.refusal then
		me:breed()
	elseif plant then
		me:move_after(plant):eat(plant)
	elseif me.energy < 0.9 then
		local heading = me.id + me.tick // 150
		me:steer(math.cos(heading), math.sin(heading))
	end
end
