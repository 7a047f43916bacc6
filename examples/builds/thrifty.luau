-- Buys nothing, and so burns least.
return { diet = "herbivore", points = {}, think = require("./herbivore") }
