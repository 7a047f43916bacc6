return function(me: Me)
	local count, offset, velocity = me:survey("kin", 15)
	local close, crowding = me:survey("kin", 1)
	local heading, push = me.heading, 0.015 * close / math.max(count, 1)
	me:steer(
		heading.x + 0.03 * offset.x - push * crowding.x + 0.05 * velocity.x,
		heading.y + 0.03 * offset.y - push * crowding.y + 0.05 * velocity.y
	)
end
