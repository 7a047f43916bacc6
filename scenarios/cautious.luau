-- A grazer that learns: it remembers each place where it met a predator, feeds and walks clear of
-- those places, and tells its young of them.

local BERTH = 45 -- units that it keeps from a dangerous place

-- A remembered place within `range` of the straight way from one point to another.
local function danger_between(dangers: { Point }, from: Point, to: Point, range: number): Point?
	local x, y = to.x - from.x, to.y - from.y
	for _, danger in dangers do
		local dx, dy = danger.x - from.x, danger.y - from.y
		local along = math.clamp((dx * x + dy * y) / math.max(x * x + y * y, 1), 0, 1)
		dx, dy = dx - along * x, dy - along * y
		if dx * dx + dy * dy < range * range then
			return danger
		end
	end
	return nil
end

local function learn(dangers: { Point }, place: Point)
	if not danger_between(dangers, place, place, BERTH / 2) then
		table.insert(dangers, place)
	end
end

local function forage(me: Me, dangers: { Point })
	local plant = me:nearest("food", function(plant: Seen)
		local enough = if plant.id == me.pursued and me.movement ~= "stuck" then 0.03 else 0.3
		return plant.energy > enough and not danger_between(dangers, me.position, plant.position, BERTH)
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
	local dangers: { Point } = me.memory.dangers
	if #dangers > me.params.remembers then
		table.remove(dangers, 1)
	end

	local threat, place = me:nearest("threat"), danger_between(dangers, me.position, me.position, BERTH)
	if threat then
		learn(dangers, threat.position)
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
