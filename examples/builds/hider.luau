-- Freezes, and is overlooked.
return { diet = "herbivore", points = { camouflage = 80, bite = 20 }, think = require("./herbivore") }
