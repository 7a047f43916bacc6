-- Vicsek's rule: take the mean heading of everyone nearby, yourself included, and add a random turn.

local COLOURS = { "#ff7a69", "#ffb454", "#f0e060", "#8fe07a", "#58dcc8", "#68b4ff", "#a896ff", "#f58ad8" }

return function(me: Me)
	local count, _, velocity = me:survey("kin", me.sight)
	local mean = me.heading * me.speed + velocity * count
	local way = mean:rotate(me.params.noise * (math.random() - 0.5))
	me:steer(way):tint(COLOURS[math.round(way:angle() / (2 * math.pi) * #COLOURS) % #COLOURS + 1])
end
