-- Site percolation on a square lattice. A tree catches fire from a flame on any of its four sides.

local FLAME, EMBERS = 1, 0.25 -- the heat of a cell that has just caught fire, and what that fades to

local function setup(world: World)
	local own = world.memory
	own.trees, own.burnt, own.furthest = 0, 0, 0
	world:update("trees", function(_: number, _: number, column: number): boolean
		local has_tree = column > 0 and math.random() < world.params.density
		own.trees += if has_tree then 1 else 0
		return has_tree
	end)
	world:update("fire", function(_: number, _: number, column: number): number
		return if column == 0 then FLAME else 0
	end)
end

local function catches_fire(world: World, column: number, row: number): boolean
	local function burns(across: number, down: number): boolean
		return world:cell("fire", column + across, row + down) == FLAME
	end
	return world:cell("trees", column, row) > 0 and (burns(-1, 0) or burns(1, 0) or burns(0, -1) or burns(0, 1))
end

local function step(world: World)
	local own, flames, side = world.memory, 0, world:cell_size("trees")
	world:update("fire", function(heat: number, around: number, column: number, row: number): number
		if heat > 0 then
			return math.max(0.93 * heat, EMBERS)
		elseif around < FLAME or not catches_fire(world, column, row) then
			return 0
		end
		world:put("trees", (column + 0.5) * side, (row + 0.5) * side, 0)
		flames, own.furthest = flames + 1, math.max(own.furthest, column + 1)
		return FLAME
	end)
	own.burnt += flames
	world:record("flames", flames)
	world:record("burnt", own.burnt / math.max(1, own.trees))
	world:record("crossed", own.furthest * side / world.world_size.x)
	if flames == 0 then
		world:stop()
	end
end

return { setup = setup, step = step }
