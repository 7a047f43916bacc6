-- A herd with many eyes. Each deer has its head down and looks up only now and then, but some deer
-- always does. The first to see a predator calls, and the rest run with it and pass the call on.
-- Each passing weakens it, so that a panic dies down.

local LOUDEST = 3 -- the signal of one who sees the predator itself
local RUN_TICKS = 20
local HEAD_DOWN_SIGHT = 20 -- units
local VIGILANCE = 0.01 -- the chance of looking up in a tick
local STRAYED = 50 -- units from the nearest of its herd

local function listen(me: Me)
	local threat = me:nearest("threat")
	if threat and (threat.distance < HEAD_DOWN_SIGHT or me.memory.alarm or math.random() < VIGILANCE) then
		me.memory.alarm = { x = me.x - threat.x, y = me.y - threat.y, call = LOUDEST, ends = me.tick + RUN_TICKS }
		return
	end
	local caller = not me.memory.alarm and me:nearest("kin", function(other: Seen)
		return other.signal > 1
	end)
	if caller then
		local way = caller.velocity
		me.memory.alarm = { x = way.x, y = way.y, call = caller.signal - 1, ends = me.tick + RUN_TICKS }
	end
end

local function graze(me: Me)
	local plant = me.energy < 0.9 and me:nearest("food", function(plant: Seen)
		return plant.energy > (if plant.id == me.pursued and me.movement ~= "stuck" then 0.03 else 0.3)
	end)
	local companion = me:nearest("kin")
	if me.can_breed and not me.refusal then
		me:breed()
	elseif companion and companion.distance > STRAYED and me.energy > 0.5 and me.outcome ~= "ate" then
		me:move_after(companion)
	elseif plant then
		me:move_after(plant):eat(plant)
	elseif me.energy < 0.9 then
		-- All who are hungry make for the same far place, which changes now and then.
		local season, size = me.tick // 500, me.world_size
		me:move_to(size.x * (0.5 + 0.4 * math.cos(2 * season)), size.y * (0.5 + 0.4 * math.sin(2 * season)))
	end
	me:at_speed(0.5 * me.speed)
end

return function(me: Me)
	if me.memory.alarm and me.tick >= me.memory.alarm.ends then
		me.memory.alarm = nil
	end
	listen(me)
	local alarm = me.memory.alarm
	if not alarm then
		graze(me)
		return
	end
	me:flee(me.x - alarm.x, me.y - alarm.y):say(if alarm.call == LOUDEST then "danger!" else "run!")
	if me.params.calls and alarm.ends - me.tick > RUN_TICKS - 5 then
		me:signal(alarm.call)
	end
end
