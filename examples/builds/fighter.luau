-- Strikes back.
return { diet = "herbivore", points = { strength = 60, health = 40 }, think = require("./herbivore") }
