-- Too slow to chase anything, it waits beside a plant for a grazer to come. Camouflage works fully
-- only on an animal that keeps still.

local PATIENCE = 500 -- ticks that it waits at one place
local HUNGRY = 0.8

-- Walks to a lush plant well away from other ambushers, and says whether it is still on its way.
local function move_house(me: Me): boolean
	local memory = me.memory
	if memory.bound_for and me.movement ~= "under_way" then
		memory.bound_for, memory.waiting_since = nil, me.tick
	elseif not memory.bound_for and me.tick - (memory.waiting_since or -PATIENCE) >= PATIENCE then
		local rival = me:nearest("kin")
		local plant = me:nearest("plant", function(plant: Seen)
			local is_taken = rival and math.abs(plant.x - rival.x) + math.abs(plant.y - rival.y) < 80
			return plant.energy > 0.4 and plant.distance > 40 and not is_taken
		end)
		memory.bound_for = plant and plant.position
	end
	if memory.bound_for then
		me:move_to(memory.bound_for)
	end
	return memory.bound_for ~= nil
end

return function(me: Me)
	local prey = me:nearest("herbivore")
	local meal = me.energy < 0.97 and me:nearest("carcass", function(carcass: Seen)
		return carcass.distance < 40 and carcass.energy > 0.02 and carcass.species ~= me.species
	end)
	if meal then
		me.memory.waiting_since = me.tick
		me:move_after(meal):eat(meal)
	elseif prey and me.energy < HUNGRY and me:can_reach(prey) then
		me:attack(prey):say("got you")
	elseif me.can_breed and not me.refusal and not me:nearest("kin") then
		me:breed()
	elseif not move_house(me) then
		me:say("keeping still")
	end
end
