-- Every tick it smells its cell and the slope there, turns uphill with some chance in it, and lays scent.

return function(me: Me)
	local way = me.velocity + me:gradient("scent") * (10 / (1 + me:sense("scent")))
	me:steer(way.x + math.random() - 0.5, way.y + math.random() - 0.5):deposit("scent", 1)
end
