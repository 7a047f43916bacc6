-- Terrarium's interface, for editors that use luau-lsp. Terrarium itself does not read this file.
-- Lengths are world units and time is ticks. x runs right and y down.

--- Anything with an x and a y.
export type Place = Point | { x: number, y: number } | { number } | vector | Seen
type PointFields = {
	x: number,
	y: number,
	length: (self: Point) -> number,
	unit: (self: Point) -> Point,
	dot: (self: Point, other: Place | Me) -> number,
	distance: (self: Point, other: Place | Me) -> number,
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

export type Kind = "plant" | "herbivore" | "carnivore"
export type Movement = "idle" | "under_way" | "arrived" | "blocked" | "stuck" | "unreachable"
export type Outcome = "none" | "ate" | "attacked" | "defended" | "bred" | "refused" | "faulted"
export type Refusal = "out_of_reach" | "not_food" | "still_alive" | "nothing_left" | "full" | "not_an_animal" | "too_young" | "too_soon" | "too_hungry" | "no_room" | "no_life_cycle"
--- One of these words, or a species' name.
export type Filter = "food" | "threat" | "kin" | "any" | "animal" | "carcass" | "plant" | "herbivore" | "carnivore" | string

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
	--- Whether it is a living animal.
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
	--- The signal that it shows, or 0.
	signal: number,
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
	kind: "herbivore" | "carnivore",
	--- Its centre.
	position: Point,
	--- The step that it took on the last tick.
	velocity: Point,
	--- Half the side of its body.
	radius: number,
	--- From 0 to 1. At 0 it dies.
	health: number,
	--- Ticks since its birth.
	age: number,
	--- Whether it has reached its species' maturity.
	is_adult: boolean,
	--- Whether it is old, fed and rested enough. There may still be no room.
	can_breed: boolean,
	--- Its top speed, in units a tick.
	speed: number,
	--- How far it sees.
	sight: number,
	--- The health that its blow takes once it is full grown.
	strength: number,
	--- The share by which it shortens others' sight of it while it keeps still.
	camouflage: number,
	--- The goal that the scenario gave it.
	goal: Point?,
	--- Its species' params from the scenario, which cannot be changed.
	params: { [string]: any },
	--- Ticks completed.
	tick: number,
	--- The world's width and height.
	world_size: Point,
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
	--- The nearest thing in sight that passes the filter, and the test if there is one.
	nearest: (self: Me, filter: Filter?, test: ((Seen) -> any)?) -> Seen?,
	--- What is in sight and passes the test, nearest first, and at most `most` of it. The test may be left out.
	visible: (self: Me, filter: Filter?, test_or_most: (((Seen) -> any) | number)?, most: number?) -> { Seen },
	--- The organism with this id, if it is in sight.
	find: (self: Me, id: number?) -> Seen?,
	--- Whether it is near enough to bite or strike.
	can_reach: (self: Me, other: Seen) -> boolean,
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
	--- Shows a number from 1 to 255 to others on the next tick. 0 is no signal.
	signal: (self: Me, signal: number) -> Me,
	--- Says up to 80 characters in the inspector.
	say: (self: Me, words: string | number) -> Me,
}
