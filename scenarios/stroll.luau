-- A random walk, which several models share.

local stroll = {}

-- The direction `way`, turned clockwise by `angle` radians.
function stroll.turned(way: Point, angle: number): Point
	local cos, sin = math.cos(angle), math.sin(angle)
	return point(way.x * cos - way.y * sin, way.x * sin + way.y * cos)
end

-- The way that it last went, or any way if it stood still.
function stroll.heading(me: Me): Point
	local way = me.velocity:unit()
	return if way.x ~= 0 or way.y ~= 0 then way else stroll.turned(point(1, 0), 2 * math.pi * math.random())
end

local function rebound(at: number, step: number, margin: number, side: number): number
	return if (at < margin and step < 0) or (at > side - margin and step > 0) then -step else step
end

-- Walks along `way`, or else straight on, give or take `wiggle` radians. It rebounds from the world's edges.
function stroll.on(me: Me, wiggle: number, way: Point?)
	local step = stroll.turned(way or stroll.heading(me), wiggle * (2 * math.random() - 1))
	local size, margin = me.world_size, me.radius + me.speed
	me:steer(rebound(me.x, step.x, margin, size.x), rebound(me.y, step.y, margin, size.y))
end

return stroll
