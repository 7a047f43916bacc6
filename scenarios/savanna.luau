-- A grazer that must drink. It finds the water by feel: it walks to the waterhole until its feet are wet.

local graze: (Me) -> () = require("./grazer")

local SHORE = point(125, 80) -- how far the shallows are from the middle
local GULP = 12 -- the ticks of thirst that one tick of drinking quenches

return function(me: Me)
	local own, patience = me.memory, me.params.thirst
	own.thirst = (own.thirst or patience * math.random()) + 1
	own.drinking = own.thirst > (if own.drinking then 0 else patience)
	me:record("drinking", own.drinking)

	local middle = point(me.params.waterhole.x, me.params.waterhole.y)
	local threat = me:nearest("threat")
	if own.thirst > 4 * patience then
		me:die("thirst")
	elseif not own.drinking or (threat and threat.distance < 50) then
		graze(me)
	elseif me.ground == "shallows" then
		own.thirst -= GULP
		me:say("drinking")
		-- One that was jostled on the way turns to the water.
		if me.heading:dot((middle - me.position):unit()) < 0.8 then
			me:steer(middle - me.position):at_speed(0.2)
		end
	elseif me.ground == "mud" then
		-- Any water will do. The quickest path to one spot would lead along the shore.
		me:steer(middle - me.position):at_speed(1.6):say("thirsty")
	else
		-- The middle is too deep, so it makes for the near side.
		local side = (me.position - middle):unit()
		me:move_to(middle + point(side.x * SHORE.x, side.y * SHORE.y)):at_speed(1.6):say("thirsty")
	end
end
