-- A grazer that learns: it remembers each place where it met a predator, feeds and walks clear of
-- those places, and tells its young of them.

local BERTH = 45 -- units that it keeps from a dangerous place
local FORGET_AFTER = 4000 -- ticks

type Danger = { x: number, y: number, tick: number }

local function danger_near(dangers: { Danger }, x: number, y: number, range: number): Danger?
	for _, danger in dangers do
		if (danger.x - x) * (danger.x - x) + (danger.y - y) * (danger.y - y) < range * range then
			return danger
		end
	end
	return nil
end

local function learn(me: Me, dangers: { Danger }, threat: Seen)
	if not danger_near(dangers, threat.x, threat.y, BERTH / 2) then
		table.insert(dangers, { x = threat.x, y = threat.y, tick = me.tick })
	end
end

local function forage(me: Me, dangers: { Danger })
	local plant = me:nearest("food", function(plant: Seen)
		local enough = if plant.id == me.pursued and me.movement ~= "stuck" then 0.03 else 0.3
		return plant.energy > enough and not danger_near(dangers, plant.x, plant.y, BERTH + 15)
	end)
	if plant then
		me:move_after(plant):at_speed(0.6 * me.speed):eat(plant)
		return
	end
	if not me.memory.heading or me.movement == "blocked" or math.random() < 0.01 then
		me.memory.heading = 2 * math.pi * math.random()
	end
	me:steer(math.cos(me.memory.heading), math.sin(me.memory.heading)):at_speed(0.6 * me.speed)
end

return function(me: Me)
	me.memory.dangers = me.memory.dangers or {}
	local dangers: { Danger } = me.memory.dangers
	if #dangers > me.params.remembers or (dangers[1] and me.tick - dangers[1].tick > FORGET_AFTER) then
		table.remove(dangers, 1)
	end

	local threat, place = me:nearest("threat"), danger_near(dangers, me.x, me.y, BERTH)
	if threat then
		learn(me, dangers, threat)
		me:flee(threat):say("a spider!")
	elseif place then
		me.memory.heading = math.atan2(me.y - place.y, me.x - place.x)
		me:flee(place):at_speed(0.6 * me.speed):say("not this way")
	elseif me.can_breed and not me.refusal then
		me:breed_with({ dangers = dangers })
	elseif me.energy < 0.9 then
		forage(me, dangers)
	end
end
