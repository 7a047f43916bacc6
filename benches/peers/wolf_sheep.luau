-- The rules of Mesa's wolf-sheep example, for both species. src/wolf_sheep.rs explains them, and has the same in Rust.

local CELL, GROWN = 10, 30
local WAYS = { { x = CELL, y = 0 }, { x = 0, y = CELL }, { x = -CELL, y = 0 }, { x = 0, y = -CELL } }

-- A bit for each neighbouring cell that holds one of this species.
local function ways_to(me: Me, species: string): number
	local ways, x, y = 0, me.x, me.y
	for _, other in me:visible(species) do
		local across, down = other.x - x, other.y - y
		local way = if across > 5 then 1 elseif down > 5 then 2 elseif across < -5 then 4 elseif down < -5 then 8 else 0
		ways = bit32.bor(ways, way)
	end
	return ways
end

-- Steps into one of these cells at random.
local function step(me: Me, ways: number)
	local count = ways % 2 + ways // 2 % 2 + ways // 4 % 2 + ways // 8
	local left = math.random(count)
	for at = 1, 4 do
		left -= bit32.extract(ways, at - 1)
		if left == 0 then
			me:move_to((me.x // CELL + 0.5) * CELL + WAYS[at].x, (me.y // CELL + 0.5) * CELL + WAYS[at].y)
			return
		end
	end
end

-- Ends a step in which it has had so many meals. Says whether it lives.
local function live(me: Me, meals: number): boolean
	local memory, params = me.memory, me.params
	local energy = (memory.energy or 2 * params.gain * math.random()) - 1 + params.gain * meals
	if energy < 0 then
		me:die("hunger")
		return false
	elseif math.random() < params.breeds then
		energy /= 2
		me:breed_with({ energy = energy })
	end
	memory.energy = energy
	return true
end

local function sheep(me: Me)
	if me.tick % 2 == 1 then
		if me:sense("grass") == GROWN then
			me:take("grass", GROWN)
		end
	elseif me.tick == 0 or live(me, me.taken / GROWN) then
		local safe, grassy, x, y = 15 - ways_to(me, "wolf"), 0, me.x, me.y
		for at = 1, 4 do
			if bit32.extract(safe, at - 1) == 1 and me:sense("grass", x + WAYS[at].x, y + WAYS[at].y) == GROWN then
				grassy += bit32.lshift(1, at - 1)
			end
		end
		if safe > 0 then
			step(me, if grassy > 0 then grassy else safe)
		end
	end
end

local function wolf(me: Me)
	if me.tick % 2 == 1 then
		if live(me, if me.outcome == "attacked" then 1 else 0) then
			local sheepish = ways_to(me, "sheep")
			step(me, if sheepish > 0 then sheepish else 15)
		end
		return
	end
	local nearest = me:nearest("sheep")
	if me.tick == 0 or not nearest or nearest.distance > CELL / 2 then
		return
	end
	-- Wolves that share a cell take a sheep each, for as long as there are any.
	local flock, elders = {}, 0
	for _, other in me:visible("animal") do
		if other.distance > CELL / 2 then
			break
		elseif other.species == "sheep" then
			table.insert(flock, other)
		elseif other.id < me.id then
			elders += 1
		end
	end
	table.sort(flock, function(a: Seen, b: Seen): boolean
		return a.id < b.id
	end)
	if flock[elders + 1] then
		me:attack(flock[elders + 1])
	end
end

return function(me: Me)
	if me.age == 0 and me.tick > 0 then
		me:graze("milk")
	elseif me.kind == "herbivore" then
		sheep(me)
	else
		wolf(me)
	end
end
