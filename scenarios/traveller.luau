-- The built-in `traveller`, decision for decision: walks to its goal, and to and fro if params.shuttle is true.

return function(me: Me)
	local goal, memory = me.goal, me.memory
	if not goal then
		return
	end
	if me.params.shuttle == true then
		if me.movement == "arrived" then
			memory.returning = not memory.returning
		end
		memory.home = memory.home or me.position
	end
	me:move_to(if me.params.shuttle == true and memory.returning then memory.home else goal)
end
