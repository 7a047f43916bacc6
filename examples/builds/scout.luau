-- Sees food from afar.
return { diet = "herbivore", points = { sight = 70, bite = 30 }, think = require("./herbivore") }
