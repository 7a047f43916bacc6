-- Scatters the chips, and counts the piles: chips that touch, even by a corner, are one pile.

local function setup(world: World)
	world:update("chips", function(): boolean
		return math.random() < world.params.cover
	end)
end

-- Marks the whole of the pile at a place as `seen`, and says whether there was a new one.
local function mark_pile(world: World, x: number, y: number, seen: { [string]: boolean }): boolean
	if world:sense("chips", x, y) == 0 or seen[`{x} {y}`] then
		return false
	end
	seen[`{x} {y}`] = true
	local side = world:cell_size("chips")
	for across = -1, 1 do
		for down = -1, 1 do
			mark_pile(world, x + across * side, y + down * side, seen)
		end
	end
	return true
end

local function step(world: World)
	if world.tick % 20 == 1 then
		local piles, seen = 0, {}
		for _, cell in world:cells("chips") do
			piles += if mark_pile(world, cell.x, cell.y, seen) then 1 else 0
		end
		world.memory.piles = piles
	end
	world:record("piles", world.memory.piles)
end

return { setup = setup, step = step }
