-- Schelling's town. Whoever has too few neighbours of their own kind moves to a place picked at random.

local NEIGHBOURS = 8

local function is_at_home(other: Seen): boolean
	return not other.shown.moving
end

local function share_alike(me: Me): number
	local neighbours, alike = me:visible("animal", is_at_home, NEIGHBOURS), 0
	for _, other in neighbours do
		alike += if other.species == me.species then 1 else 0
	end
	return if #neighbours > 0 then alike / #neighbours else 1
end

return function(me: Me)
	local own = me.memory
	if me.movement ~= "under_way" and me.movement ~= "blocked" then
		own.bound_for = nil
	end

	if not own.bound_for then
		local alike = share_alike(me)
		me:record("alike", alike)
		-- Not everyone packs up on the same day.
		if alike < me.params.wanted and math.random() < 0.05 then
			own.bound_for = point(math.random() * me.world_size.x, math.random() * me.world_size.y)
		end
	end
	if own.bound_for then
		me:move_to(own.bound_for)
	end
	me:show("moving", own.bound_for ~= nil):record("moving", own.bound_for ~= nil)
end
