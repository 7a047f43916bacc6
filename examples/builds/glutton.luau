-- Eats a plant before others can.
return { diet = "herbivore", points = { bite = 100 }, think = require("./herbivore") }
