-- These take the place of Lua's own functions, which are written in C. A loop here counts toward
-- the budget, and works on a sealed table. The sort is stable, and takes the same steps every time.

local concat = table.concat

local function expect_table(value, name)
    if type(value) ~= "table" then
        error(("bad argument #1 to '%s' (table expected, got %s)"):format(name, type(value)), 3)
    end
end

local function expect_position(position, last, name)
    if not math.tointeger(position) or position < 1 or position > last then
        error(("bad argument #2 to '%s' (position out of bounds)"):format(name), 3)
    end
end

function table.insert(list, ...)
    expect_table(list, "insert")
    local position, value = ...
    local count = select("#", ...)
    if count == 1 then
        list[#list + 1] = position
        return
    elseif count ~= 2 then
        error("wrong number of arguments to 'insert'", 2)
    end
    local size = #list
    expect_position(position, size + 1, "insert")
    for index = size, position, -1 do
        list[index + 1] = list[index]
    end
    list[position] = value
end

function table.remove(list, position)
    expect_table(list, "remove")
    local size = #list
    position = position or size
    if position ~= size then
        expect_position(position, size + 1, "remove")
    end
    local removed = list[position]
    for index = position, size - 1 do
        list[index] = list[index + 1]
    end
    list[math.max(position, size)] = nil
    return removed
end

function table.move(from, first, last, target, to)
    expect_table(from, "move")
    to = to or from
    local backward = rawequal(from, to) and target > first and target <= last
    for step = 0, last - first do
        local offset = backward and last - first - step or step
        to[target + offset] = from[first + offset]
    end
    return to
end

function table.concat(list, separator, first, last)
    expect_table(list, "concat")
    first, last = first or 1, last or #list
    local copy = {}
    for index = first, last do
        copy[index] = list[index]
    end
    return concat(copy, separator, first, last)
end

local function less_than(a, b)
    return a < b
end

local function merge(from, to, left, middle, last, before)
    local right = middle + 1
    for index = left, last do
        if right <= last and (left > middle or before(from[right], from[left])) then
            to[index], right = from[right], right + 1
        else
            to[index], left = from[left], left + 1
        end
    end
end

function table.sort(list, before)
    expect_table(list, "sort")
    local size, width = #list, 1
    local from, to = table.move(list, 1, size, 1, {}), {}
    while width < size do
        for left = 1, size, 2 * width do
            local middle = math.min(left + width - 1, size)
            merge(from, to, left, middle, math.min(middle + width, size), before or less_than)
        end
        from, to, width = to, from, 2 * width
    end
    table.move(from, 1, size, 1, list)
end

local function handle(handler, succeeded, ...)
    if succeeded then
        return true, ...
    end
    return false, (select(2, pcall(handler, (...))))
end

-- Lua would run the handler inside the hook that raised the error, where nothing is counted.
function xpcall(body, handler, ...)
    return handle(handler, pcall(body, ...))
end
