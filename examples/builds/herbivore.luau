-- One mind for every herbivore build, so that only the points differ. It plays to whatever they bought.

local PECKISH, SATED = 0.85, 0.97 -- it looks for food below the first, and eats until the second
local WORTH_A_WALK, GRAZED_BARE = 0.2, 0.03 -- what a plant must have left to be gone to, and stayed at
local STROLL = 0.8 -- units a tick, since a step costs by the square of its length
local WARY = 75 -- the distance within which it minds a threat
local FIGHTER, HIDER = 10, 0.4 -- the strength at which it strikes, and the camouflage at which it freezes

local function meet(me: Me, threat: Seen)
	if me.strength >= FIGHTER then
		me:move_after(threat):attack(threat)
	elseif me.camouflage >= HIDER and not me.attacker and threat.distance > 130 * (1 - me.camouflage) then
		local plant = me:nearest("food")
		if plant and me:can_reach(plant) then
			me:eat(plant)
		end
	else
		me:flee(threat):defend()
	end
end

local function wander(me: Me)
	if not me.memory.heading or me.movement ~= "under_way" or math.random() < 0.005 then
		me.memory.heading = 2 * math.pi * math.random()
	end
	me:steer(math.cos(me.memory.heading), math.sin(me.memory.heading))
end

local function forage(me: Me)
	local pursued = me.pursued
	local is_held_up = me.movement == "stuck" or me.movement == "unreachable"
	local plant = me:nearest("food", function(food: Seen)
		if food.id == pursued then
			return not is_held_up and food.energy > GRAZED_BARE
		end
		return food.energy > WORTH_A_WALK
	end)
	if plant then
		me:move_after(plant):eat(plant)
	else
		wander(me)
	end
	me:at_speed(STROLL)
end

return function(me: Me)
	local threat = me:nearest("threat")
	if threat and threat.distance < WARY then
		meet(me, threat)
	elseif me.can_breed and not me.refusal then
		me:breed()
	elseif me.energy < (if me.outcome == "ate" then SATED else PECKISH) then
		forage(me)
	end
end
