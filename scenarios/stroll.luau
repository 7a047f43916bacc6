-- A random walk, which several models share.

local stroll = {}

-- The direction `way`, turned clockwise by `angle` radians.
function stroll.turned(way: Point, angle: number): Point
	return way * math.cos(angle) + point(-way.y, way.x) * math.sin(angle)
end

-- The way that it last went, or any way if it stood still.
function stroll.heading(me: Me): Point
	local way = me.velocity:unit()
	return if way:length() > 0 then way else stroll.turned(point(1, 0), 2 * math.pi * math.random())
end

-- Walks along `way`, or else straight on, give or take `wiggle` radians. It rebounds from the world's edges.
function stroll.on(me: Me, wiggle: number, way: Point?)
	local step = stroll.turned(way or stroll.heading(me), wiggle * (2 * math.random() - 1))
	local ahead, size = me.position + step * (2 * me.radius + me.speed), me.world_size
	local x = if ahead.x < 0 or ahead.x > size.x then -step.x else step.x
	local y = if ahead.y < 0 or ahead.y > size.y then -step.y else step.y
	me:steer(x, y)
end

return stroll
