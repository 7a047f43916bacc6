-- The part of the sandbox that is simplest in Luau. It runs before each script, and its functions
-- must not assign to upvalues, which would carry over from one animal to the next.
local helpers = ...
local sorted_keys, next_key = helpers.sorted_keys, helpers.next_key
local keys_to_show, unknown, print_line = helpers.keys_to_show, helpers.unknown, helpers.print_line
local rawget, tostring, type = rawget, tostring, type

type Table = { [any]: any }

local function pairs_in_order(from: Table): () -> (any, any)
	local keys, place = sorted_keys(from), 0
	return function()
		while place < #keys do
			place += 1
			local value = rawget(from, keys[place])
			if value ~= nil then
				return keys[place], value
			end
		end
		return nil, nil
	end
end
pairs = pairs_in_order

function next(from: Table, last: any): (any, any)
	local key = next_key(from, last)
	if key == nil then
		return nil
	end
	return key, rawget(from, key)
end

local function describe(value: any, depth: number): string
	if type(value) ~= "table" or depth == 0 then
		return tostring(value)
	end
	local keys, has_more = keys_to_show(value)
	if not keys then
		return tostring(value)
	end
	local parts = {}
	for place, key in keys do
		local text = describe(rawget(value, key), depth - 1)
		parts[place] = if key == place then text else `{key} = {text}`
	end
	if has_more then
		table.insert(parts, "...")
	end
	return "{" .. table.concat(parts, ", ") .. "}"
end

function print(...: any)
	local parts = {}
	for place = 1, select("#", ...) do
		parts[place] = describe(select(place, ...), 3)
	end
	print_line(table.concat(parts, " "))
end

function vector.angle(from: vector, to: vector, axis: vector?): number
	local cross = vector.cross(from, to)
	local angle = math.atan2(vector.magnitude(cross), vector.dot(from, to))
	return if axis and vector.dot(cross, axis) < 0 then -angle else angle
end

function table.foreach(from: Table, visit: (any, any) -> any): ...any
	for key, value in pairs_in_order(from) do
		local result = visit(key, value)
		if result ~= nil then
			return result
		end
	end
end

function table.maxn(from: Table): number
	local max = 0
	for key in pairs_in_order(from) do
		if type(key) == "number" and key > max then
			max = key
		end
	end
	return max
end

for _, name in { "bit32", "buffer", "coroutine", "debug", "math", "random", "string", "table", "utf8", "vector" } do
	local library = _G[name]
	setmetatable(library, {
		__index = function(_, member: any)
			unknown(library, member, name)
		end,
	})
end

return function(value: any): string
	return describe(value, 3)
end
