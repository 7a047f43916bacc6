-- Never moves, and bites whatever strays within reach.

return function(me: Me)
	local prey = me:nearest("herbivore")
	if prey and me:can_reach(prey) then
		me:attack(prey)
	end
end
