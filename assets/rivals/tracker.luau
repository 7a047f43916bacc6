-- Takes carrion first, picks on the slow and the hurt, and keeps clear of other hunters.

local HUNGRY, SATED = 0.9, 0.97 -- it hunts below the first, and eats what lies about below the second
local POUNCE = 110 -- it walks up to this distance, and then runs
local STALK, ROAM = 2.8, 2.4 -- units a tick

-- About how many ticks it would take to catch and kill.
local function effort(me: Me, prey: Seen): number
	local chase = prey.distance / math.max(me.speed - prey.speed, 0.05)
	return (chase + 100 * prey.health / me.strength) * (if prey.id == me.pursued then 0.6 else 1)
end

local function easiest_prey(me: Me): Seen?
	local best: Seen?, least = nil, 350
	for _, prey in me:visible("herbivore", 8) do
		if effort(me, prey) < least then
			best, least = prey, effort(me, prey)
		end
	end
	return best
end

-- It keeps a straight course, bending away from walls and from other hunters.
local function roam(me: Me)
	local _, towards_rivals = me:survey("carnivore")
	local way = me.heading - towards_rivals:unit() * 0.07
	if (me:ray(way) or math.huge) < 50 then
		way = way:rotate(if me.id % 2 == 0 then 0.5 else -0.5)
	end
	me:steer(way):at_speed(ROAM)
end

local function think(me: Me)
	local carcass = me:nearest("food", function(food: Seen)
		return food.is_carcass and food.energy > 0.03
	end)
	if me.can_breed and not me.refusal then
		me:breed()
	elseif carcass and me.energy < SATED then
		me:move_after(carcass):eat(carcass)
	elseif me.energy < HUNGRY then
		local prey = easiest_prey(me)
		if prey then
			me:move_after(prey):attack(prey):at_speed(if prey.distance < POUNCE then me.speed else STALK)
		else
			roam(me)
		end
	end
end

return {
	diet = "carnivore",
	points = { speed = 87, strength = 2, bite = 5 },
	sprite = "lynx",
	colour = "red",
	think = think,
}
