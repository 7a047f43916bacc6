-- Outruns what hunts it.
return { diet = "herbivore", points = { speed = 70, sight = 30 }, think = require("./herbivore") }
