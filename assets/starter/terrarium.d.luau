-- Terrarium's interface, for editors that use luau-lsp. Terrarium itself does not read this file.
-- Lengths are world units and time is ticks. x runs right and y down.

--- Anything with an x and a y. In a call, two numbers may stand for one.
export type Place = Point | { x: number, y: number } | { number } | vector | Seen | Organism
--- As in a scenario: "#c87533", "#fa0", or a name such as "red".
export type Colour = string
--- What world:spawn may choose of an organism.
export type Chosen = { age: number?, memory: { [any]: any }?, genes: { [string]: number }? }
type PointFields = {
	x: number,
	y: number,
	length: (self: Point) -> number,
	unit: (self: Point) -> Point,
	dot: (self: Point, x: number | Place | Me, y: number?) -> number,
	distance: (self: Point, x: number | Place | Me, y: number?) -> number,
	angle: (self: Point) -> number,
	rotate: (self: Point, radians: number) -> Point,
}
type PointOperators = {
	__add: (Place | Me, Place | Me) -> Point,
	__sub: (Place | Me, Place | Me) -> Point,
	__unm: (Point) -> Point,
	__mul: (Point | number, Point | number) -> Point,
	__div: (Point, number) -> Point,
}
export type Point = typeof(setmetatable({} :: PointFields, {} :: PointOperators))
--- Makes a point from x and y, or from anything that has them.
declare function point(x: number | Place | Me, y: number?): Point

type Random = {
	normal: (mean: number?, sd: number?) -> number,
	shuffle: <T>(list: { T }) -> { T },
	choice: <T>(list: { T }, weights: { number }?) -> T,
}
--- Draws from the same seeded stream as math.random.
declare random: Random

export type Kind = "plant" | "herbivore" | "carnivore" | "agent"
export type Movement = "idle" | "under_way" | "arrived" | "blocked" | "stuck" | "unreachable"
export type Outcome = "none" | "ate" | "attacked" | "defended" | "bred" | "gave" | "took" | "refused" | "faulted"
export type Refusal = "out_of_reach" | "not_food" | "still_alive" | "nothing_left" | "full" | "not_an_animal" | "too_young" | "too_soon" | "too_hungry" | "no_room" | "no_life_cycle" | "not_a_mate"
--- One of these words, or a species' name.
export type Filter = "food" | "threat" | "kin" | "any" | "animal" | "carcass" | "plant" | "herbivore" | "carnivore" | "agent" | string

--- A plant, animal or carcass in sight. It holds for this tick only: remember its id or position.
export type Seen = {
	--- Its centre's distance from the left.
	x: number,
	--- Its centre's distance from the top.
	y: number,
	--- Its number, which is never reused.
	id: number,
	--- From centre to centre. Sight reaches a body's edge, so this can be more than the watcher's sight.
	distance: number,
	--- From 0 to 1: how well fed an animal is, or how much of a plant or carcass is left.
	energy: number,
	--- Whether it is a living animal or agent.
	is_animal: boolean,
	--- Whether it is a carcass.
	is_carcass: boolean,
	--- Its species' name.
	species: string,
	--- Its species' kind.
	kind: Kind,
	--- Its centre.
	position: Point,
	--- The step that it took on the last tick.
	velocity: Point,
	--- Half the side of its body.
	radius: number,
	--- From 0 to 1.
	health: number,
	--- Its top speed, in units a tick. A plant or carcass has 0.
	speed: number,
	--- The health that its blow takes once it is full grown. A plant or carcass has 0.
	strength: number,
	--- The signal that it shows, or 0.
	signal: number,
	--- The values that it shows, by name.
	shown: { [string]: any },
	--- Its values of its species' genes. A carcass has none.
	genes: { [string]: number },
	--- Whether it has reached its species' maturity.
	is_adult: boolean,
}

--- The scenario's named nodes, and the links between them.
export type Trails = {
	--- The names of the nodes.
	nodes: (self: Trails) -> { string },
	--- Where a node is.
	position: (self: Trails, node: string) -> Point,
	--- The cost and the nodes of the cheapest way, or nil if there is none.
	cheapest: (self: Trails, from: string, to: string) -> (number?, { string }?),
}

--- One animal, as it stood at the start of the tick.
export type Me = {
	--- Its centre's distance from the left.
	x: number,
	--- Its centre's distance from the top.
	y: number,
	--- Its own table of numbers, text, booleans and tables, kept from tick to tick.
	memory: { [any]: any },
	--- From 0 to 1. At 0 it starves.
	energy: number,
	--- Its number, which is never reused.
	id: number,
	--- Its species' name.
	species: string,
	--- Its species' kind.
	kind: "herbivore" | "carnivore" | "agent",
	--- Its centre.
	position: Point,
	--- The step that it took on the last tick.
	velocity: Point,
	--- The unit direction of its last step that was not zero. Before its first step it is random.
	heading: Point,
	--- Half the side of its body.
	radius: number,
	--- From 0 to 1. At 0 it dies.
	health: number,
	--- Ticks since its birth.
	age: number,
	--- The ids of the one who gave birth to it and of any second parent. One that was placed has none.
	parents: { number },
	--- How many ancestors it has, by first parents.
	generation: number,
	--- The id of its placed ancestor, by first parents, or else its own.
	founder: number,
	--- Whether it has reached its species' maturity.
	is_adult: boolean,
	--- Whether it is old, fed and rested enough. There may still be no room.
	can_breed: boolean,
	--- Its top speed, in units a tick.
	speed: number,
	--- How far it sees now. Night shortens that.
	sight: number,
	--- The health that its blow takes once it is full grown.
	strength: number,
	--- The share by which it shortens others' sight of it while it keeps still.
	camouflage: number,
	--- The widest gap between two bodies across which it bites or strikes.
	reach: number,
	--- The most energy that it eats in a tick, in the scenario's units.
	bite: number,
	--- The goal that the scenario gave it.
	goal: Point?,
	--- The scenario's params, its species' own over the world's. They cannot be changed.
	params: { [string]: any },
	--- Ticks completed.
	tick: number,
	--- From 1 at noon to 0 at midnight.
	daylight: number,
	--- From 0 at midsummer up to 1, through the year.
	season: number,
	--- The world's width and height.
	world_size: Point,
	--- Whether the world's opposite edges are joined.
	wraps: boolean,
	--- The scenario's trails.
	trails: Trails,
	--- How its last move stands.
	movement: Movement,
	--- What blocked the way: "terrain", or an organism's id.
	blocker: ("terrain" | number)?,
	--- Whether its last target had to move to where its body fits.
	target_adjusted: boolean,
	--- The id of the organism that it moved after on the last tick.
	pursued: number?,
	--- What came of its last action.
	outcome: Outcome,
	--- Why its last action was refused, if it was.
	refusal: Refusal?,
	--- The id of an animal that struck it on the last tick.
	attacker: number?,
	--- Its values of its species' genes, which cannot be changed.
	genes: { [string]: number },
	--- The values that others see it show.
	shown: { [string]: any },
	--- What it took or grazed from a field on the last tick.
	taken: number,
	--- The name of the richest field under it that its species eats, unless all are bare here.
	pasture: string?,
	--- The name of the type of ground under it.
	ground: string,
	--- The share of its speed that it keeps on that ground.
	pace: number,
	--- The nearest thing in sight that passes the filter, and the test if there is one.
	nearest: (self: Me, filter: Filter?, test: ((Seen) -> any)?) -> Seen?,
	--- What is in sight and passes the test, nearest first, and at most `most` of it. The test may be left out.
	visible: (self: Me, filter: Filter?, test_or_most: (((Seen) -> any) | number)?, most: number?) -> { Seen },
	--- How many in sight pass the filter and are within the distance; their mean position minus its own; and their mean velocity.
	survey: (self: Me, filter: Filter?, distance: number?) -> (number, Point, Point),
	--- The organism with this id, if it is in sight.
	find: (self: Me, id: number?) -> Seen?,
	--- Those that it has a link with, or a link of this name, in order of id and at any distance.
	linked: (self: Me, name: string?) -> { Seen },
	--- Whether it is near enough to bite or strike.
	can_reach: (self: Me, other: Seen) -> boolean,
	--- A field's value under it, or at a place in its sight. Out of sight it is nil.
	sense: (self: Me, field: string, x: (number | Place)?, y: number?) -> number,
	--- The way uphill in a field, as long as the rise for each unit. On the level it is zero.
	gradient: (self: Me, field: string) -> Point,
	--- The name of the ground at a place in its sight. Out of sight it is nil.
	ground_at: (self: Me, x: number | Place, y: number?) -> string?,
	--- The share of its speed that it would keep at a place in its sight. Out of sight it is nil.
	pace_at: (self: Me, x: number | Place, y: number?) -> number?,
	--- How far it could move that way before it meets a wall, barred ground or the edge. Beyond its sight it is nil.
	ray: (self: Me, x: number | Place, y: number?) -> number?,
	--- The way that move_to would take if no one were in it, or nil if there is none.
	route: (self: Me, x: number | Place, y: number?) -> { length: number, ticks: number, cost: number }?,
	--- Its brain's outputs for these inputs, each from -1 to 1.
	brain: (self: Me, inputs: { number }) -> { number },
	--- Walks to x and y, or to a point, round whatever is in the way.
	move_to: (self: Me, x: number | Place, y: number?) -> Me,
	--- Walks up to an organism.
	move_after: (self: Me, other: Seen) -> Me,
	--- Walks in a direction, whose length does not matter.
	steer: (self: Me, x: number | Place, y: number?) -> Me,
	--- Runs from x and y, a point or an organism.
	flee: (self: Me, x: number | Place, y: number?) -> Me,
	--- Follows the cheapest trails to a node.
	follow_trails: (self: Me, node: string) -> Me,
	--- Moves at most this many units this tick.
	at_speed: (self: Me, speed: number) -> Me,
	--- Goes on as decided for up to so many ticks without being called: until it arrives, is refused or struck, or sees one of these.
	keep: (self: Me, ticks: number, ...Filter) -> Me,
	--- Takes a bite of a plant or carcass within reach.
	eat: (self: Me, food: Seen) -> Me,
	--- Strikes an animal within reach.
	attack: (self: Me, victim: Seen) -> Me,
	--- Softens this tick's blows.
	defend: (self: Me) -> Me,
	--- Has a child with an empty memory.
	breed: (self: Me) -> Me,
	--- Has a child that starts with a copy of this memory.
	breed_with: (self: Me, memory: { [any]: any }) -> Me,
	--- As breed, with an adult of its species within reach as the second parent. It alone pays.
	mate: (self: Me, other: Seen) -> Me,
	--- As mate, and the child starts with a copy of this memory.
	mate_with: (self: Me, other: Seen, memory: { [any]: any }) -> Me,
	--- Hands energy, in the scenario's units, to an animal within reach.
	give: (self: Me, other: Seen, amount: number) -> Me,
	--- Takes from the field's cell under it. On the next tick, taken says how much it got.
	take: (self: Me, field: string, amount: number) -> Me,
	--- Takes up to its bite as energy, from a field that its species eats.
	graze: (self: Me, field: string) -> Me,
	--- Adds to the field's cell in which it began the tick.
	deposit: (self: Me, field: string, amount: number) -> Me,
	--- Burns energy, in the scenario's units.
	spend: (self: Me, amount: number) -> Me,
	--- Dies as this tick ends. Its species' deaths count the cause.
	die: (self: Me, cause: string) -> Me,
	--- Others read this as shown[name] from the next tick, until it is changed. Nil hides it again.
	show: (self: Me, name: string, value: (number | boolean | string)?) -> Me,
	--- Gives a value for this tick to the measures SPECIES.NAME.sum and SPECIES.NAME.mean.
	record: (self: Me, name: string, value: number | boolean) -> Me,
	--- Adds 1, or this amount, to the measure SPECIES.NAME.
	count: (self: Me, name: string, amount: (number | boolean)?) -> Me,
	--- Makes a link with a living organism as this tick ends.
	link: (self: Me, other: Seen, name: string?) -> Me,
	--- Removes its link of this name with an organism, or with no name every one.
	unlink: (self: Me, other: Seen, name: string?) -> Me,
	--- Adds an event to the log.
	log: (self: Me, name: string, other: Seen?, amount: number?) -> Me,
	--- Wears a colour until it is changed. Nil gives its species' back.
	tint: (self: Me, colour: Colour?) -> Me,
	--- Draws a line for one tick. A colour may come last.
	draw_line: (self: Me, from: number | Place, to: number | Place, ...(number | Place | Colour)) -> Me,
	--- Draws a ring for one tick. A colour may come last.
	draw_circle: (self: Me, centre: number | Place, radius: number, ...(number | Colour)) -> Me,
	--- Writes up to 80 characters for one tick. A colour may come last.
	draw_text: (self: Me, at: number | Place, text: string | number, ...(number | Colour)) -> Me,
	--- Shows a number from 1 to 255 to others on the next tick. 0 is no signal.
	signal: (self: Me, signal: number) -> Me,
	--- Says up to 80 characters in the inspector.
	say: (self: Me, words: string | number) -> Me,
}

--- A plant, an animal or an agent, as the world's script knows it. It holds for this tick only: remember its id.
export type Organism = {
	--- Its number, which is never reused.
	id: number,
	--- Its species' name.
	species: string,
	--- Its species' kind.
	kind: Kind,
	--- Its centre's distance from the left.
	x: number,
	--- Its centre's distance from the top.
	y: number,
	--- Its centre.
	position: Point,
	--- The step that it took on the last tick.
	velocity: Point,
	--- The unit direction of its last step that was not zero. Before its first step it is random.
	heading: Point,
	--- Half the side of its body.
	radius: number,
	--- From 0 to 1: how well fed an animal is, or how much of a plant is left.
	energy: number,
	--- From 0 to 1.
	health: number,
	--- Ticks since its birth.
	age: number,
	--- The ids of the one who gave birth to it and of any second parent. One that was placed has none.
	parents: { number },
	--- How many ancestors it has, by first parents.
	generation: number,
	--- The id of its placed ancestor, by first parents, or else its own.
	founder: number,
	--- Its top speed, in units a tick.
	speed: number,
	--- How far it sees by day.
	sight: number,
	--- The health that its blow takes once it is full grown.
	strength: number,
	--- The share by which it shortens others' sight of it while it keeps still.
	camouflage: number,
	--- Its values of its species' genes.
	genes: { [string]: number },
	--- The values that it shows, by name.
	shown: { [string]: any },
	--- Its own table, which the script may change. A plant has none.
	memory: { [any]: any },
}

--- The world between two ticks. Each call's effect shows at once.
export type World = {
	--- Ticks completed.
	tick: number,
	--- The scenario's params, which cannot be changed here but by set.
	params: { [string]: any },
	--- The scenario's tables, which cannot be changed. Each is a list of rows, keyed by the header.
	tables: { [string]: { { [string]: any } } },
	--- The script's own table of numbers, text, booleans and tables, kept from tick to tick.
	memory: { [any]: any },
	--- From 1 at noon to 0 at midnight.
	daylight: number,
	--- From 0 at midsummer up to 1, through the year.
	season: number,
	--- The world's width and height.
	world_size: Point,
	--- Whether the world's opposite edges are joined.
	wraps: boolean,
	--- The side of the ground's cells.
	ground_cell: number,
	--- The living, or those of one species, in order of id.
	organisms: (self: World, species: string?) -> { Organism },
	--- The same in a new random order, for acting on one after another.
	shuffled: (self: World, species: string?) -> { Organism },
	--- The living within a distance of a place, nearest first. An organism given as the place is left out.
	near: (self: World, x: number | Place, y_or_distance: number, ...(number | string)) -> { Organism },
	--- The living in the rectangle between two corners or on its edge, in order of id. A species may come last.
	within: (self: World, from: number | Place, to: number | Place, ...(number | Place | string)) -> { Organism },
	--- How many within would give. It is quicker.
	count_within: (self: World, from: number | Place, to: number | Place, ...(number | Place | string)) -> number,
	--- The step from one place to another. In a world that wraps, it takes the shorter way.
	offset: (self: World, from: number | Place, to: number | Place, ...(number | Place)) -> Point,
	--- The living organism with this id.
	find: (self: World, id: number?) -> Organism?,
	--- How many of a species are alive.
	population: (self: World, species: string) -> number,
	--- Places one organism and gives its id, or nil if there is no room at that point.
	spawn: (self: World, species: string, x: number | Place, y_or_chosen: (number | Chosen)?, chosen: Chosen?) -> number?,
	--- Takes an organism away, and leaves no carcass. The cause is "removed" unless one is given.
	remove: (self: World, organism: Organism | number, cause: string?) -> (),
	--- Adds energy, in the scenario's units. A negative amount takes some.
	feed: (self: World, organism: Organism | number, amount: number) -> (),
	--- Sets an organism down at a place. If there is no room, it gives false and changes nothing.
	move: (self: World, organism: Organism | number, x: number | Place, y: number?) -> boolean,
	--- Makes an organism show a value, until it is changed. Nil hides it again.
	show: (self: World, organism: Organism | number, name: string, value: (number | boolean | string)?) -> (),
	--- Makes an organism wear a colour until it is changed. Nil gives its species' back.
	tint: (self: World, organism: Organism | number, colour: Colour?) -> (),
	--- Adds an event to the log.
	log: (self: World, name: string, organism: (Organism | number)?, amount: number?) -> (),
	--- Makes a link between two organisms. It has no direction, and lasts until it is removed or one of them dies.
	link: (self: World, one: Organism | number, other: Organism | number, name: string?) -> (),
	--- Removes the link of this name between two organisms, or with no name every one.
	unlink: (self: World, one: Organism | number, other: Organism | number, name: string?) -> (),
	--- Those that an organism has a link with, or a link of this name, in order of id.
	linked: (self: World, organism: Organism | number, name: string?) -> { Organism },
	--- Changes a value of the scenario, as --set does on a save.
	set: (self: World, path: string, value: any) -> (),
	--- A field's value at any place. Outside the world it is 0.
	sense: (self: World, field: string, x: number | Place, y: number?) -> number,
	--- Adds to a field's cell. A negative amount takes from it, down to its min.
	deposit: (self: World, field: string, x: number | Place, y_or_amount: number, amount: number?) -> (),
	--- Makes a field's cell hold this amount.
	put: (self: World, field: string, x: number | Place, y_or_amount: number, amount: number?) -> (),
	--- Sets every cell of a field at once to what the rule gives. `around` is the sum of the cell's eight neighbours.
	update: (self: World, field: string, rule: (value: number, around: number, column: number, row: number) -> number | boolean) -> (),
	--- A cell's value, by its column and row from 0. Inside update, it is as it was before.
	cell: (self: World, field: string, column: number, row: number) -> number,
	--- The side of a field's cells.
	cell_size: (self: World, field: string) -> number,
	--- The centre of each of a field's cells that is in no wall, row by row.
	cells: (self: World, field: string) -> { Point },
	--- The name of the ground at any place. Outside the world it is nil.
	ground_at: (self: World, x: number | Place, y: number?) -> string?,
	--- Lays a type of ground in the cell at a place, and in those within the radius.
	paint: (self: World, ground: string, x: number | Place, y_or_radius: number?, radius: number?) -> (),
	--- Lays it in the cells between two opposite corners.
	paint_area: (self: World, ground: string, from: number | Place, to: number | Place, ...(number | Place)) -> (),
	--- Gives the measure of this name a value for this tick.
	record: (self: World, name: string, value: number | boolean) -> (),
	--- Adds a row of numbers, booleans and text to the output table of this name.
	row: (self: World, name: string, values: { [string]: any }) -> (),
	--- Draws a line for one tick. A colour may come last.
	draw_line: (self: World, from: number | Place, to: number | Place, ...(number | Place | Colour)) -> (),
	--- Draws a ring for one tick. A colour may come last.
	draw_circle: (self: World, centre: number | Place, radius: number, ...(number | Colour)) -> (),
	--- Writes up to 80 characters for one tick. A colour may come last.
	draw_text: (self: World, at: number | Place, text: string | number, ...(number | Colour)) -> (),
	--- Ends the run after this tick.
	stop: (self: World) -> (),
}
