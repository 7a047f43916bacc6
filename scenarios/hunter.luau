-- The built-in `hunter`, decision for decision: chases when hungry, eats carcasses, breeds in a territory.

local HUNGRY, SATED = 0.7, 0.97 -- it hunts below the first, and eats what lies about below the second
local POUNCE_DISTANCE = 0.55 -- the share of its sight within which it starts a chase
local STAMINA, REST = 110, 120 -- ticks that it keeps up a chase, and rests after a failed one
local SOLITUDE = 400 -- ticks without meeting its own kind before the ground is its own
local PACE = 0.45
local BOLD, WARY = 0.35, 0.95 -- shares of its sight within which it flees, when starving and when full
local SAFE_DISTANCE = 1.15 -- it runs on until the threat is this many times as far
local SEARCH_INTERVAL = 4 -- on the move, it looks for new food once in this many ticks
local MAX_SHUNNED, SHUN_TICKS = 6, 240
local IMPATIENCE, WAKEFULNESS = 0.05, 0.03 -- chances a tick of giving up when blocked, and of ending a rest

-- Once a threat is too near, runs from all in sight, and most from the nearest. The well fed take fewer risks.
local function flee_from_threats(me: Me): boolean
	local nearest, is_running = me:nearest("threat"), me.memory.fleeing
	if is_running then
		me.memory.fleeing = nil
	end
	if not nearest then
		return false
	end
	local flight_distance = (BOLD + (WARY - BOLD) * me.energy) * me.sight
	local safe_distance = SAFE_DISTANCE * flight_distance
	if nearest.distance >= nearest.radius + (if is_running then safe_distance else flight_distance) then
		return false
	end
	local here, away, weights = me.position, point(0, 0), 0
	for _, threat in me:visible("threat") do
		local weight = math.max((safe_distance + threat.radius) / (threat.distance + me.radius) - 1, 0.01)
		away, weights = away + (here - threat.position):unit() * weight, weights + weight
	end
	-- As far as threats on opposite sides cancel out, it keeps its course.
	away /= weights
	me:flee(here - (away + me.velocity:unit() * (1 - away:length())))
	me.memory.fleeing = true
	if me.attacker then
		me:defend()
	end
	return true
end

-- It always looks for food from a standstill, or if it was after some.
local function looks_for_food(me: Me): boolean
	if me.pursued or (me.tick + me.id) % SEARCH_INTERVAL == 0 then
		return true
	end
	local velocity = me.velocity
	return velocity.x == 0 and velocity.y == 0
end

-- It turns back for food only from a standstill, or it would dither.
local function is_behind(me: Me, food: Seen): boolean
	local velocity = me.velocity
	local x, y = velocity.x, velocity.y
	return x * (food.x - me.x) + y * (food.y - me.y) < -0.3 * food.distance * math.sqrt(x * x + y * y)
end

-- Gives up for a while on food that it found no way to, and returns the list of those ids.
local function update_shunned(me: Me): { number }?
	local movement, memory = me.movement, me.memory
	local lost_patience = movement == "blocked" and math.random() < IMPATIENCE
	if (lost_patience or movement == "unreachable" or movement == "stuck") and me.pursued then
		memory.shunned = memory.shunned or {}
		table.insert(memory.shunned, me.pursued)
		memory.shunned["until"] = me.tick + SHUN_TICKS
	elseif memory.shunned and memory.shunned["until"] < me.tick then
		memory.shunned = nil
	end
	return memory.shunned
end

local function is_shunned(shunned: { number }?, food: Seen): boolean
	return shunned ~= nil and (#shunned >= MAX_SHUNNED or table.find(shunned, food.id) ~= nil)
end

local function feed_on(me: Me, food: Seen)
	me:move_after(food):at_speed(PACE * me.speed)
	if me:can_reach(food) then
		me:eat(food)
	end
end

local function away_from_edges(at: number, side: number, margin: number): number
	return (if at < margin then 1 else 0) - (if at > side - margin then 1 else 0)
end

-- Strolls in gentle curves. Each tick that it walks, it stops with the chance `laziness`.
local function wander(me: Me, pace: number, laziness: number)
	local movement, chance = me.movement, math.random()
	if laziness > 0 and (if movement == "idle" then chance > WAKEFULNESS else chance < laziness) then
		return
	end
	local velocity = me.velocity
	local x, y = velocity.x, velocity.y
	if x ~= 0 or y ~= 0 then
		local swerve = if movement == "under_way" then 0.3 else 8
		local length, turn = math.sqrt(x * x + y * y), swerve * (math.random() - 0.5)
		x, y = x / length, y / length
		x, y = x - y * turn, y + x * turn
	else
		local angle = 2 * math.pi * math.random()
		x, y = math.cos(angle), math.sin(angle)
	end
	local size, margin = me.world_size, if me.wraps then 0 else 6 * me.radius
	x, y = x + 0.25 * away_from_edges(me.x, size.x, margin), y + 0.25 * away_from_edges(me.y, size.y, margin)
	me:steer(x, y):at_speed(pace * me.speed)
end

local function choose_food(me: Me, hunts: boolean, shunned: { number }?): Seen?
	local pursued = me.pursued
	if me.energy >= (if pursued then SATED else SATED - 0.1) or not looks_for_food(me) then
		return nil
	end
	local pounce_distance = POUNCE_DISTANCE * me.sight
	return me:nearest("food", function(food: Seen)
		local wanted = if food.is_animal
			then hunts
				and (food.id == pursued or food.distance < pounce_distance + food.radius)
				and food.species ~= me.species
			else food.energy > 0.05
		return wanted and not is_shunned(shunned, food) and (food.id == pursued or not is_behind(me, food))
	end)
end

local function patrol(me: Me)
	local rival, memory = me:nearest("kin"), me.memory
	if rival then
		memory.met_rival = me.tick
		-- It turns by degrees, or it would dither between two rivals.
		local way = me.velocity:unit() + (me.position - rival.position):unit() * 0.4
		me:flee(me.position - way):at_speed(PACE * me.speed)
		return
	end
	wander(me, PACE, if me.energy < HUNGRY then 0 else 0.02)
	if me.can_breed and (not memory.met_rival or me.tick - memory.met_rival > SOLITUDE) then
		me:breed()
	end
end

return function(me: Me)
	local memory = me.memory
	local chased_for = me.tick - (memory.chase_began or me.tick)
	local winded = chased_for >= STAMINA and chased_for < STAMINA + REST
	if flee_from_threats(me) then
		return
	end
	local shunned = update_shunned(me)
	local food = choose_food(me, me.energy < HUNGRY and not winded, shunned)
	if food and food.is_animal then
		if chased_for >= STAMINA or not memory.chase_began then
			memory.chase_began = me.tick
		end
		me:move_after(food)
		if me:can_reach(food) then
			me:attack(food)
		end
	elseif food then
		memory.chase_began = nil
		feed_on(me, food)
	elseif not winded then
		patrol(me)
	end
end
