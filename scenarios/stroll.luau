-- A random walk, which several models share.

local stroll = {}

local function rebound(at: number, step: number, margin: number, side: number): number
	return if (at < margin and step < 0) or (at > side - margin and step > 0) then -step else step
end

-- Walks along `way`, or else straight on, give or take `wiggle` radians. It rebounds from any edges of the world.
function stroll.on(me: Me, wiggle: number, way: Point?)
	local step = (way or me.heading):rotate(wiggle * (2 * math.random() - 1))
	local size, margin = me.world_size, if me.wraps then 0 else me.radius + me.speed
	me:steer(rebound(me.x, step.x, margin, size.x), rebound(me.y, step.y, margin, size.y))
end

return stroll
