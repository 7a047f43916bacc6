-- Lives cheaply, goes for plants that no one else is nearer to, and never runs into a corner.

local PECKISH, SATED = 0.88, 0.98 -- it looks for food below the first, and eats until the second
local GRAZED_BARE = 0.025
local DETOUR = 45 -- it values a plant by what is left, over this plus the distance
local CONTESTED = 0.45 -- the factor on that value for each grazer who is nearer
local ROOM = 85 -- it likes this much open ground ahead when it runs

-- Of the ways that lead from the threats, the one with open ground ahead.
local function escape(me: Me, threat: Seen): Point
	local _, towards_all = me:survey("threat")
	local away = ((me.position - threat.position):unit() * 2 - towards_all:unit()):unit()
	local best, best_worth = away, -math.huge
	for _, turn in { 0, 0.6, -0.6, 1.2, -1.2, 1.8, -1.8 } do
		local way = away:rotate(turn)
		local worth = 2 * math.min(me:ray(way) or ROOM, ROOM) / ROOM + way:dot(away) + 0.3 * way:dot(me.heading)
		if worth > best_worth then
			best, best_worth = way, worth
		end
	end
	return best
end

local function best_plant(me: Me): Seen?
	local begun = me:find(me.pursued)
	if begun and begun.energy > GRAZED_BARE and me.movement ~= "stuck" and me.movement ~= "unreachable" then
		return begun
	end
	local others = me:visible("herbivore", 6)
	local best: Seen?, best_worth = nil, 0
	for _, plant in me:visible("food", 12) do
		if plant.energy > GRAZED_BARE and plant.id ~= me.pursued then
			local worth = plant.energy / (DETOUR + plant.distance)
			for _, other in others do
				if other.position:distance(plant) < plant.distance then
					worth *= CONTESTED
				end
			end
			if worth > best_worth then
				best, best_worth = plant, worth
			end
		end
	end
	return best
end

-- It keeps a straight course, bending away from walls and from other grazers.
local function explore(me: Me)
	local _, towards_crowd = me:survey("herbivore")
	local way = me.heading - towards_crowd:unit() * 0.025
	if (me:ray(way) or math.huge) < 25 then
		way = way:rotate(if me.id % 2 == 0 then 0.7 else -0.7)
	end
	me:steer(way):at_speed(1) -- a step costs by the square of its length
end

local function think(me: Me)
	local threat = me:nearest("threat")
	if threat then
		me:steer(escape(me, threat)):defend()
	elseif me.can_breed and not me.refusal then
		me:breed()
	elseif me.energy < (if me.outcome == "ate" then SATED else PECKISH) then
		local plant = best_plant(me)
		if plant then
			me:move_after(plant):eat(plant)
		else
			explore(me)
		end
	end
end

return {
	diet = "herbivore",
	points = { speed = 8, sight = 22, camouflage = 4, bite = 16 },
	sprite = "gazelle",
	colour = "purple",
	think = think,
}
