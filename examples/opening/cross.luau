return function(me: Me)
	me.memory.y = me.memory.y or me.y
	me:move_to(1100, me.memory.y)
	if me.x > 900 then
		me:die("arrived")
	end
end
