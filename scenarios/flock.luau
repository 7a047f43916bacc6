-- Three urges make a flock: keep apart, fly as the neighbours do, and keep together.
-- The scenario's params say how strong each one is.

local NEIGHBOURS = 7 -- it heeds only the nearest few
local ELBOW_ROOM = 22 -- units
local EDGE = 110 -- units from the world's edge at which it starts to turn

local function from_edges(at: number, side: number): number
	return (math.max(0, EDGE - at) - math.max(0, at - (side - EDGE))) / EDGE
end

return function(me: Me)
	local urges, size, own = me.params, me.world_size, me.velocity
	local x, y = own.x / me.speed, own.y / me.speed
	if x == 0 and y == 0 then
		local angle = 2 * math.pi * math.random()
		x, y = math.cos(angle), math.sin(angle)
	end

	local neighbours = me:visible("kin", NEIGHBOURS)
	for _, bird in neighbours do
		local velocity, distance = bird.velocity, bird.distance
		local crowding = math.max(0, 1 - distance / ELBOW_ROOM)
		local pull = (urges.together / #neighbours - urges.apart * crowding) / distance
		local follow = urges.align / #neighbours / me.speed
		x += pull * (bird.x - me.x) + follow * velocity.x
		y += pull * (bird.y - me.y) + follow * velocity.y
	end

	x += 0.3 * from_edges(me.x, size.x) + 0.05 * (math.random() - 0.5)
	y += 0.3 * from_edges(me.y, size.y) + 0.05 * (math.random() - 0.5)
	me:steer(x, y)
end
