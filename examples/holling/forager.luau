-- It walks in straight lines, turning at the table's edge, until a disc is within its sight.
local MARGIN = 15

return function(me: Me)
	local own = me.memory
	me:show("holding", nil)
	if me.tick < (own.busy_until or 0) then
		return
	end
	local disc = me:nearest("food")
	if disc then
		own.busy_until = me.tick + me.params.handling
		me:count("found"):log("found", disc):show("holding", disc.id)
		return
	end
	local ahead, size = me.position + (own.way or point(0, 0)) * MARGIN, me.world_size
	if not own.way or ahead.x < 0 or ahead.y < 0 or ahead.x > size.x or ahead.y > size.y then
		own.way = (point(math.random() * size.x, math.random() * size.y) - me.position):unit()
	end
	me:steer(own.way)
end
