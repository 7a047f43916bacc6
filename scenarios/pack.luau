-- Wolves that hunt what none could kill alone. They follow the eldest in sight, who picks the quarry
-- and howls once enough of them have gathered. Then all go in together, and the wounded drop back.

local HOWL = 1
local HUNGRY = 0.65
local WOUNDED, FIT = 0.45, 0.7 -- the health at which one drops back, and is ready to begin
local STAND_OFF = 45 -- units at which they wait from their quarry
local AT_HEEL = 35 -- units from their leader

-- The eldest adult in sight, unless that is this wolf itself. Ids rise with each birth.
local function leader_of(me: Me, pack: { Seen }): Seen?
	local leader: Seen? = nil
	for _, wolf in pack do
		if wolf.id < (if leader then leader.id else me.id) then
			leader = wolf
		end
	end
	return leader
end

local function prey_nearest_to(me: Me, x: number, y: number): Seen?
	local best: Seen?, least = nil, math.huge
	for _, prey in me:visible("herbivore") do
		local distance = (prey.x - x) * (prey.x - x) + (prey.y - y) * (prey.y - y)
		-- The wounded count as nearer, so that the pack finishes what it began.
		if distance * prey.health < least then
			best, least = prey, distance * prey.health
		end
	end
	return best
end

local function strike(me: Me, quarry: Seen)
	if me.health < WOUNDED then
		me:flee(quarry):say("licking wounds")
	else
		me:move_after(quarry):attack(quarry)
	end
end

local function roam(me: Me)
	if not me.memory.bound_for or me.movement == "arrived" or me.movement == "stuck" then
		me.memory.bound_for = { x = math.random() * me.world_size.x, y = math.random() * me.world_size.y }
	end
	me:move_to(me.memory.bound_for):at_speed(0.4 * me.speed)
end

local function lead(me: Me, pack: { Seen })
	local ready, hungry = if me.health > FIT then 1 else 0, me.energy < HUNGRY
	for _, wolf in pack do
		ready += if wolf.distance < 3 * STAND_OFF and wolf.health > FIT then 1 else 0
		hungry = hungry or wolf.energy < HUNGRY / 2
	end
	local quarry = hungry and prey_nearest_to(me, me.x, me.y)
	if quarry and (ready >= me.params.pack or quarry.health < 0.9) then
		me:signal(HOWL):say("now!")
		strike(me, quarry)
	elseif quarry and #pack + 1 >= me.params.pack then
		me:say("waiting for the pack")
		if quarry.distance > STAND_OFF then
			me:move_after(quarry):at_speed(0.5 * me.speed)
		end
	else
		roam(me)
	end
end

return function(me: Me)
	local meat = me.energy < 0.95 and me:nearest("carcass", function(carcass: Seen)
		return carcass.energy > 0.02 and carcass.species ~= me.species
	end)
	local pack = me:visible("kin")
	local leader = leader_of(me, pack)
	local quarry = leader and leader.signal == HOWL and prey_nearest_to(me, leader.x, leader.y)
	if meat then
		me:move_after(meat):eat(meat)
	elseif me.can_breed and not me.refusal and #pack < 7 then
		me:breed()
	elseif quarry then
		strike(me, quarry)
	elseif not leader then
		lead(me, pack)
	elseif leader.distance > AT_HEEL then
		me:move_after(leader):at_speed(0.6 * me.speed)
	end
end
