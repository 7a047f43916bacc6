-- Well, then sick, then immune for good: Kermack and McKendrick's model, with people who walk about.

local stroll = require("./stroll")

local COLOURS = { well = "white", sick = "red", immune = "blue" }

return function(me: Me)
	local own, params = me.memory, me.params
	own.state = own.state or (if math.random() < params.vaccinated then "immune" else "well")

	if own.state == "sick" and me.tick - own.since >= params.sick_for then
		own.state = "immune"
	elseif own.state == "well" and math.random() < params.r0 / params.sick_for then
		-- At this rate, everyone has R0 close contacts in the time that an illness lasts.
		local nearby = me:visible("kin")
		local other = if #nearby > 0 then random.choice(nearby) else nil
		if other and other.shown.state == "sick" then
			own.state, own.since = "sick", me.tick
			me:count("infections"):log("infected", other)
		end
	end

	me:show("state", own.state):tint(COLOURS[own.state])
	for state in COLOURS do
		me:record(state, own.state == state)
	end
	stroll.on(me, 0.15)
end
