-- The built-in `grazer`, decision for decision: flees, forages when hungry, breeds when fed, wanders.

local PECKISH, SATED = 0.8, 0.97 -- it looks for food below the first, and eats until the second
local WORTH_A_WALK, GRAZED_BARE = 0.3, 0.03 -- what a plant must have left to be gone to, and stayed at
local PACE = 0.6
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

-- It keeps to the plant that it has chosen for as long as that is in sight.
local function choose_food(me: Me, shunned: { number }?): Seen?
	local chosen = me:find(me.pursued)
	if chosen and chosen.energy > GRAZED_BARE and not chosen.is_animal and not is_shunned(shunned, chosen) then
		return chosen
	elseif not looks_for_food(me) then
		return nil
	end
	return me:nearest("food", function(food: Seen)
		return food.energy > WORTH_A_WALK
			and not food.is_animal
			and not is_shunned(shunned, food)
			and not is_behind(me, food)
	end)
end

return function(me: Me)
	if flee_from_threats(me) then
		return
	end
	local shunned = update_shunned(me)
	if me.energy < (if me.outcome == "ate" then SATED else PECKISH) then
		local food = choose_food(me, shunned)
		if food then
			feed_on(me, food)
		else
			wander(me, PACE, 0)
			local pasture = me.pasture
			if pasture then
				me:graze(pasture)
			end
		end
	else
		wander(me, 0.4, 0.02)
	end
	-- After a birth has failed for want of room, it takes a bite before trying again.
	if me.can_breed and not me.refusal then
		me:breed()
	end
end
